// Values, and ranges of them.
//
// A value's uses form a list that runs through the operands themselves (UseDefLists.h). So nothing here
// searches the IR: to replace a value is to move each link of its list over to another.
//
//   %x -> operand 1 of op C -> operand 0 of op B        %x.replaceAllUsesWith(%y) takes the first, again and
//   %y -> operand 0 of op A                             again, and puts it in front: %y -> B -> C -> A
#include "minir/IR/Value.h"

#include "IR/ContextImpl.h"
#include "minir/IR/detail/OpFields.h"

namespace minir {

/// Checked mode keeps erased ops and values, marked, and notes who erased each. This tells the story.
[[noreturn, gnu::noinline]] static void reportUseOfDeadIR(const void *erased, const std::string &what,
                                                          MLIRContext *context) {
  if (!context)
    reportFatalError("use of " + what +
                     " after its context was destroyed: declare the context before the module");
  std::string message;
  raw_string_ostream os(message);
  os << "use of " << what << " after it was erased";
  const auto &erasures = context->getImpl().erasures;
  if (auto found = erasures.find(erased); found != erasures.end()) {
    auto [loc, eraser] = found->second;
    os << (eraser.empty() ? "" : " by ") << eraser << "; it was at " << loc;
  }
  if (StringRef user = host::currentActor; !user.empty())
    os << "; the use is in " << user;
  reportFatalError(message);
}

void detail::reportUseAfterErase(const Operation *op) { reportUseOfDeadIR(op, "an op", op->getContext()); }
void detail::reportUseAfterErase(const ValueImpl *value) {
  reportUseOfDeadIR(value, "a value", value->type ? value->type.getContext() : nullptr);
}

/// It counts as an edit of the op that holds the value, which checked mode must hear of.
void Value::setType(Type type) {
  if (Operation *op = getDefiningOp() ? getDefiningOp() : getParentBlock()->getParentOp())
    detail::noteEdit(op);
  impl->type = type;
}

/// A result has no location of its own, but that of its op.
Location Value::getLoc() const {
  Operation *op = getDefiningOp();
  return op ? op->getLoc() : static_cast<detail::BlockArgumentImpl *>(impl)->loc;
}

void Value::setLoc(Location loc) {
  if (Operation *op = getDefiningOp())
    op->setLoc(loc);
  else
    static_cast<detail::BlockArgumentImpl *>(impl)->loc = loc;
}

Block *Value::getParentBlock() const {
  Operation *op = getDefiningOp();
  return op ? op->getBlock() : BlockArgument(impl).getOwner();
}

Region *Value::getParentRegion() const {
  Block *block = getParentBlock();
  return block ? block->getParent() : nullptr;
}

/// No count is stored, so this walks at most `n` links, and `getNumUses` all of them.
bool Value::hasNUsesOrMore(unsigned n) const {
  for (auto use = use_begin(); n > 0 && use != use_end(); ++use)
    --n;
  return n == 0;
}

unsigned Value::getNumUses() const {
  unsigned count = 0;
  for (auto use = use_begin(); use != use_end(); ++use)
    ++count;
  return count;
}

bool Value::isUsedOutsideOfBlock(Block *block) const {
  for (Operation *user : getUsers())
    if (user->getBlock() != block)
      return true;
  return false;
}

void Value::replaceAllUsesWith(Value replacement) const {
  if (Operation *op = getDefiningOp())
    op->getContext()->getImpl().noteReplacement(*this, replacement);
  if (replacement != *this)
    while (!use_empty())
      use_begin()->set(replacement);
}

void Value::replaceAllUsesExcept(Value replacement, Operation *exceptedUser) const {
  replaceUsesWithIf(replacement, [&](OpOperand &use) { return use.getOwner() != exceptedUser; });
}

void Value::replaceUsesWithIf(Value replacement, function_ref<bool(OpOperand &)> shouldReplace) const {
  // A use that is set leaves the list, so the iterator moves on first.
  for (auto next = use_begin(); next != use_end();) {
    OpOperand &use = *next++;
    if (shouldReplace(use))
      use.set(replacement);
  }
}

void Value::dropAllUses() const {
  while (!use_empty())
    use_begin()->drop();
}

/// Results lie just before their op, and each knows how many more lie between: that is how it finds the op.
unsigned OpResult::getResultNumber() const { return getOwner()->getNumResults() - 1 - impl->index; }

/// Operands lie in one array, so the address tells.
unsigned OpOperand::getOperandNumber() const { return this - getOwner()->getOpOperands().data(); }

bool ResultRange::use_empty() const {
  for (Value result : *this)
    if (!result.use_empty())
      return false;
  return true;
}

void ResultRange::replaceAllUsesWith(ValueRange replacements) const {
  if (replacements.size() != size())
    reportFatalError("replaceAllUsesWith: the number of replacements is not the number of results");
  for (size_t i = 0; i < size(); ++i)
    (*this)[i].replaceAllUsesWith(replacements[i]);
}

template <class Range> static bool haveEqualElements(Range a, Range b) {
  if (a.size() != b.size())
    return false;
  for (size_t i = 0; i < a.size(); ++i)
    if (a[i] != b[i])
      return false;
  return true;
}

bool operator==(ValueRange a, ValueRange b) { return haveEqualElements(a, b); }
bool operator==(TypeRange a, TypeRange b) { return haveEqualElements(a, b); }

raw_ostream &operator<<(raw_ostream &os, TypeRange types) {
  for (size_t i = 0; i < types.size(); ++i)
    os << (i ? ", " : "") << types[i];
  return os;
}

OpOperand *MutableOperandRange::begin() const { return owner->getOpOperands().data() + start; }

/// An op with several variadic fields has all their operands in one array, and an attribute that says how
/// many belong to each. With sizes [1, 2, 0], adding a value to the second field must also make that [1, 3,
/// 0].
void MutableOperandRange::replace(unsigned from, unsigned count, ValueRange values) {
  detail::checkSlice(from, count, length);
  int growth = int(values.size()) - int(count);
  owner->setOperands(start + from, count, values);
  length += growth;
  auto growSegment = [&](unsigned slot, int index) {
    if (index == kNoSegment || growth == 0)
      return;
    SmallVector<int32_t> sizes(cast<DenseI32ArrayAttr>(owner->getAttrSlots()[slot]).asArrayRef());
    sizes[index] += growth;
    owner->setAttrSlot(slot, DenseI32ArrayAttr::get(owner->getContext(), sizes));
  };
  growSegment(owner->getAttrSlots().size() - 1, segment);
  growSegment(innerSlot, innerSegment);
}

MutableOperandRange detail::getMutableField(Operation *op, FieldPlace place) {
  auto [start, length] = place.locate(op->getNumOperands(), op->getAttrSlots().data());
  return {op, start, length, place.numVariadic > 1 ? place.index : MutableOperandRange::kNoSegment};
}

} // namespace minir
