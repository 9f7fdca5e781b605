// The life of an op: making, placing, changing its operands, destroying.
//
// An op and all its parts are one chunk of memory, which `allocate` lays out and `release` gives back:
//
//   | results | Operation | attribute slots | regions | successors | operands |
//             ^ an `Operation *` points here
//
// Only the operands can grow later. They then move to an array of their own, and the op stays where it is.
//
// Every rewrite makes and erases ops. So `flatten` has the compiler join each of those into one function, and
// `noinline` keeps what seldom happens out of it. Neither changes what the code means. Without them, here
// and in the rewriter and the driver, the rewrite benchmarks take 8% more instructions.
#include "minir/IR/Operation.h"

#include "IR/ContextImpl.h"
#include "minir/Support/BitVector.h"

namespace minir {

using Change = detail::ChangeObserver::Change;

static_assert(sizeof(detail::ValueImpl) % alignof(Operation) == 0, "an op follows its results without a gap");

void detail::noteEdit(Operation *op) { op->getContext()->getImpl().noteChange(op, Change::Edited); }

Operation *Operation::allocate(Location loc, const OpInfo &info, ArrayRef<Type> resultTypes,
                               ArrayRef<Value> operands, const Attribute *slots, ArrayRef<Block *> successors,
                               unsigned numRegions) {
  detail::ContextImpl &context = info.context->getImpl();
  size_t resultBytes = resultTypes.size() * sizeof(detail::ValueImpl);
  size_t size = resultBytes + sizeof(Operation) + info.slotDefaults.size() * sizeof(Attribute) +
                numRegions * sizeof(Region) + successors.size() * sizeof(BlockOperand) +
                operands.size() * sizeof(OpOperand);
  char *chunk = static_cast<char *>(context.pool.allocate(size));
  auto *op = new (chunk + resultBytes) Operation(loc, info);
  op->numResults = resultTypes.size();
  op->numSlots = info.slotDefaults.size();
  op->numRegions = numRegions;
  op->numSuccessors = successors.size();
  op->numOperands = op->numInlineOperands = op->operandCapacity = operands.size();

  // Each part of the chunk starts where the one before has ended.
  auto *result = reinterpret_cast<detail::ValueImpl *>(chunk);
  for (size_t i = 0; i < resultTypes.size(); ++i)
    context.initValue(result[i], resultTypes[i], resultTypes.size() - 1 - i, /*isArgument=*/false);
  Attribute *slot = op->getSlots();
  for (Attribute value : ArrayRef<Attribute>(slots, info.slotDefaults.size()))
    new (slot++) Attribute(value);
  auto *region = reinterpret_cast<Region *>(slot);
  for (unsigned i = 0; i < numRegions; ++i)
    new (region++) Region(op);
  auto *successor = reinterpret_cast<BlockOperand *>(region);
  for (Block *block : successors)
    new (successor++) BlockOperand(op, block);
  auto *operand = reinterpret_cast<OpOperand *>(successor);
  op->operands = operand;
  for (Value value : operands)
    new (operand++) OpOperand(op, value);
  if (info.context->getChecks() != MLIRContext::Checks::Off) [[unlikely]]
    context.checkedOps.push_back(op);
  context.noteChange(op, Change::Created);
  return op;
}

Operation *Operation::create(Location loc, OperationName name, TypeRange resultTypes, ValueRange operands,
                             ArrayRef<NamedAttribute> attributes, BlockRange successors,
                             unsigned numRegions) {
  OperationState state(loc, name, operands, resultTypes, attributes, successors);
  for (unsigned i = 0; i < numRegions; ++i)
    state.addRegion();
  return create(state);
}

[[gnu::flatten]] Operation *Operation::create(const OperationState &state) {
  for (Value operand : state.operands)
    if (operand)
      (void)operand.getType(); // Stops if the value was erased.
  const OpInfo &info = state.name.getInfo();
  Operation *op = allocate(state.location, info, state.types, state.operands, info.slotDefaults.data(),
                           state.successors, state.regions.size());
  if (!state.attributes.empty())
    op->takeAttrs(state.attributes.getAttrs());
  if (state.properties) [[unlikely]]
    state.properties->forEach(info.context, [op](unsigned slot, Attribute value) {
      if (value)
        op->getSlots()[slot] = value;
    });
  for (unsigned i = 0; i < op->numRegions; ++i)
    op->getRegion(i).takeBody(*state.regions[i]);
  return op;
}

[[gnu::flatten]] void Operation::erase() {
  remove();
  destroy();
}

/// The op keeps its operands and its uses, and can be inserted elsewhere.
void Operation::remove() {
  if (getBlock())
    block->getOperations().remove(this);
}

/// An op may use its own results, in a graph region or a block that cannot be reached. No other may.
[[gnu::noinline]] static void dropOwnUses(Operation *op) {
  op->dropAllReferences();
  if (op->use_empty())
    return;
  std::string message;
  raw_string_ostream(message) << "erasing '" << op->getName() << "' at " << op->getLoc()
                              << ", which is still used by '" << op->user_begin()->getName() << "' at "
                              << op->user_begin()->getLoc();
  reportFatalError(message);
}

void Operation::destroy() {
  if (getBlock()) [[unlikely]]
    reportFatalError("destroying an op that is still in a block: use erase()");
  if (!use_empty()) [[unlikely]]
    dropOwnUses(this);
  release();
}

/// Unlinks all uses, in both directions, and gives the chunk back to the pool.
void Operation::release() {
  detail::ContextImpl &context = info->context->getImpl();
  context.noteChange(this, Change::Destroyed);
  for (OpOperand &operand : MutableArrayRef<OpOperand>(operands, numOperands))
    operand.drop();
  OpOperand *inlineOperands = getInlineOperands();
  if (numSuccessors != 0 || numRegions != 0 || operands != inlineOperands)
    releaseRareParts();

  MutableArrayRef<detail::ValueImpl> results(reinterpret_cast<detail::ValueImpl *>(this) - numResults,
                                             numResults);
  for (detail::ValueImpl &result : results) {
    while (result.firstUse)
      result.firstUse->drop();
    context.freeValueIds.push_back(result.id);
  }
  size_t size =
      reinterpret_cast<char *>(inlineOperands + numInlineOperands) - reinterpret_cast<char *>(results.data());
  if (info->context->getChecks() == MLIRContext::Checks::Off) [[likely]]
    context.pool.deallocate(results.data(), size);
  else
    retire(results, size);
}

[[gnu::noinline]] void Operation::releaseRareParts() {
  for (BlockOperand &successor : getBlockOperands())
    successor.drop();
  for (Region &region : getRegions())
    region.~Region();
  if (operands != getInlineOperands())
    getContext()->getImpl().pool.deallocate(operands, operandCapacity * sizeof(OpOperand));
}

/// Checked mode keeps the chunk, marked, so that a later use can be reported.
[[gnu::noinline]] void Operation::retire(MutableArrayRef<detail::ValueImpl> results, size_t size) {
  detail::ContextImpl &context = info->context->getImpl();
  for (detail::ValueImpl &result : results) {
    result.erased = true;
    context.recordErasure(&result, loc);
  }
  erased = true;
  context.recordErasure(this, loc);
  context.pool.retire(results.data(), size);
}

bool Operation::isProperAncestor(Operation *other) {
  while (other) {
    other = other->getParentOp();
    if (other == this)
      return true;
  }
  return false;
}

// Ops are numbered like the lines of a BASIC program, with gaps, so that comparing two is comparing numbers
// and an insertion seldom disturbs its neighbours. An op that is inserted has the number 0 until someone
// asks:
//
//   10  20  0  0  50      there is room between 20 and 50:              10  20  30  40  50
//   10  20  0  21  90     there is none, so the neighbours move too:    10  30  50  70  90
bool Operation::isBeforeInBlock(Operation *other) {
  if (!getBlock() || block != other->getBlock())
    reportFatalError("isBeforeInBlock: the ops are not in the same block");
  if (!order)
    assignOrder();
  if (!other->order)
    other->assignOrder();
  return order < other->order;
}

/// Numbers this op, and as many around it as it takes to find room.
void Operation::assignOrder() {
  // The ops between these two get new numbers. Null stands for an end of the block.
  Operation *before = this, *after = this;
  uint64_t numGaps = 0, low = 0, room = 0;
  auto widen = [&](Operation *edge, Operation *(Operation::*getNeighbour)()) {
    while (edge) {
      edge = (edge->*getNeighbour)();
      ++numGaps;
      if (edge && edge->order)
        break;
    }
    return edge;
  };

  // 1. Widen the window to the next numbered op on each side, until it has room. Asking for more than is
  // needed, the square of the count, keeps the next renumbering far off.
  while (room <= numGaps * numGaps) {
    before = widen(before, &Operation::getPrevNode);
    after = widen(after, &Operation::getNextNode);
    low = before ? before->order : 0;
    room = (after ? after->order : UINT64_MAX) - low;
  }

  // 2. Spread its ops evenly.
  Operation *first = before ? before->getNextNode() : &block->front();
  for (Operation *op = first; op != after; op = op->getNextNode()) {
    low += room / numGaps;
    op->order = low;
  }
}

void Operation::moveBefore(Block *newBlock, Block::iterator position) {
  if (position == getIterator())
    return;
  remove();
  newBlock->getOperations().insert(position, this);
}

/// Doubles the room, as a vector does. An operand is a link of its value's use list, so it cannot just be
/// copied: `takeOver` also makes its neighbours in that list point to the new place.
void Operation::reserveOperands(unsigned capacity) {
  if (capacity <= operandCapacity)
    return;
  capacity = capacity > 2 * operandCapacity ? capacity : 2 * operandCapacity;
  detail::ChunkPool &pool = getContext()->getImpl().pool;
  auto *larger = static_cast<OpOperand *>(pool.allocate(capacity * sizeof(OpOperand)));
  for (unsigned i = 0; i < numOperands; ++i)
    (new (larger + i) OpOperand(this, nullptr))->takeOver(operands[i]);
  if (operands != getInlineOperands())
    pool.deallocate(operands, operandCapacity * sizeof(OpOperand));
  operands = larger;
  operandCapacity = capacity;
}

/// Three steps. To put `x, y, z` in the place of `b`:
///
///   a b c d   ->   a _ c d   ->   a _ _ _ c d   ->   a x y z c d
void Operation::setOperands(unsigned start, unsigned length, ValueRange values) {
  detail::checkSlice(start, length, getNumOperands());
  detail::noteEdit(this);
  // The values may be a view of these very operands.
  SmallVector<Value> replacements(values);
  unsigned oldEnd = start + length, newEnd = start + replacements.size(), numAfter = numOperands - oldEnd;
  for (unsigned i = start; i < oldEnd; ++i)
    operands[i].drop();

  // The later operands shift to fit the gap. They keep their places in their use lists.
  if (newEnd < oldEnd) {
    for (unsigned i = 0; i < numAfter; ++i)
      operands[newEnd + i].takeOver(operands[oldEnd + i]);
  } else if (newEnd > oldEnd) {
    reserveOperands(newEnd + numAfter);
    for (unsigned i = numOperands; i < newEnd + numAfter; ++i)
      new (operands + i) OpOperand(this, nullptr);
    for (unsigned i = numAfter; i > 0; --i)
      operands[newEnd + i - 1].takeOver(operands[oldEnd + i - 1]);
  }
  numOperands = newEnd + numAfter;

  for (unsigned i = start; i < newEnd; ++i)
    operands[i].link(replacements[i - start].getImpl());
}

/// In one pass: each operand that stays moves down over those that have gone.
void Operation::eraseOperands(const BitVector &indices) {
  detail::noteEdit(this);
  unsigned numKept = 0;
  for (unsigned i = 0; i < numOperands; ++i) {
    if (indices.test(i)) {
      operands[i].drop();
      continue;
    }
    if (numKept != i)
      operands[numKept].takeOver(operands[i]);
    ++numKept;
  }
  numOperands = numKept;
}

void Operation::replaceUsesOfWith(Value from, Value to) {
  for (OpOperand &operand : getOpOperands())
    if (operand.is(from))
      operand.set(to);
}

bool Operation::hasOneUse() {
  use_iterator use = use_begin();
  return use != use_end() && ++use == use_end();
}

bool Operation::isUsedOutsideOfBlock(Block *other) {
  for (Value result : getResults())
    if (result.isUsedOutsideOfBlock(other))
      return true;
  return false;
}

void Operation::dropAllUses() {
  for (Value result : getResults())
    result.dropAllUses();
}

/// *References* lead from this op to others, and *uses* from others to it. Ops that use each other in a cycle
/// can be erased in any order once all have dropped their references.
void Operation::dropAllReferences() {
  for (OpOperand &operand : getOpOperands())
    operand.drop();
  for (BlockOperand &successor : getBlockOperands())
    successor.drop();
  for (Region &region : getRegions())
    region.dropAllReferences();
}

void Operation::dropAllDefinedValueUses() {
  dropAllUses();
  for (Block &nested : getBlocks())
    nested.dropAllDefinedValueUses();
}

/// The first block in the op's regions from `index` on, or null.
static Block *findFirstBlock(Operation *op, unsigned index) {
  for (Region &region : op->getRegions().drop_front(index))
    if (!region.empty())
      return &region.front();
  return nullptr;
}

Operation::block_range::iterator Operation::block_range::begin() const {
  return {op->getNumRegions() == 0 ? nullptr : findFirstBlock(op, 0)};
}

Operation::block_range::iterator &Operation::block_range::iterator::operator++() {
  Block *next = block->getNextNode();
  block = next ? next : findFirstBlock(block->getParentOp(), block->getParent()->getRegionNumber() + 1);
  return *this;
}

unsigned Operation::getNumBlocks() {
  unsigned count = 0;
  for (Region &region : getRegions())
    count += region.getBlocks().size();
  return count;
}

Block &Operation::getBlock(unsigned index) {
  detail::checkIndex(index, getNumBlocks());
  auto position = getBlocks().begin();
  for (; index > 0; --index)
    ++position;
  return *position;
}

InFlightDiagnostic Operation::emitError(const Twine &message) { return minir::emitError(getLoc(), message); }
InFlightDiagnostic Operation::emitWarning(const Twine &message) {
  return minir::emitWarning(getLoc(), message);
}
InFlightDiagnostic Operation::emitRemark(const Twine &message) {
  return minir::emitRemark(getLoc(), message);
}
InFlightDiagnostic Operation::emitOpError(const Twine &message) {
  return emitError() << "'" << getName() << "' op " << message;
}

} // namespace minir
