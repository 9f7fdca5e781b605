// An operation: the one kind of node in the IR.
//
// An op and its parts are one chunk from the context's pool, which never moves:
//
//   [results] [Operation] [attribute slots] [regions] [successors] [operands]
//
// The attributes that the op declares have a slot each; any others are in one dictionary. Operands that
// outgrow their place move to a chunk of their own. The context must outlive its ops.
#pragma once

#include "minir/IR/MLIRContext.h"
#include "minir/IR/OpPrintingFlags.h"
#include "minir/IR/OperationSupport.h"

namespace minir {

namespace detail {

/// Goes through the uses of all results of an op.
template <class View> class ResultUseIterator : public UseIterator<OpOperand, View> {
public:
  explicit ResultUseIterator(ResultRange results = {}) : rest(results) { skipUnused(); }
  ResultUseIterator &operator++() {
    Base::operator++();
    skipUnused();
    return *this;
  }
  ResultUseIterator operator++(int) {
    ResultUseIterator old = *this;
    ++*this;
    return old;
  }

private:
  using Base = UseIterator<OpOperand, View>;
  /// At the end of one result's uses, goes on to the next result that has any.
  void skipUnused() {
    while (!this->getOperand() && !rest.empty()) {
      Base::operator=(Base(rest.front().getImpl()->firstUse));
      rest = rest.drop_front();
    }
  }
  ResultRange rest;
};

class OpPositions;
struct PlainParts;
Operation *makePlainOp(Location loc, const OpInfo &info, PlainParts &parts);

} // namespace detail

/// Everything in a program is an op, from an addition to a function or the module. All have the same parts:
///
///     %sum, %carry = "my.add"(%a, %b) [^next] ({ ... }) {exact = true} : (i32, i32) -> (i32, i1)
///     results        name     operands successors regions attributes      their types
///
/// The name says what the op means. Classes such as `arith::AddIOp` are typed views of an `Operation *`,
/// which `dyn_cast` gives. An op belongs to the block that it is in; one that is in none is the caller's to
/// erase.
///
/// Inside a pattern, change ops only through the rewriter, so that the driver hears of it.
class Operation final : private detail::IListNode {
public:
  using operand_range = OperandRange;
  using result_range = ResultRange;
  using use_iterator = detail::ResultUseIterator<detail::AsUse>;
  using user_iterator = detail::ResultUseIterator<detail::AsUser>;
  using use_range = iterator_range<use_iterator>;
  using user_range = iterator_range<user_iterator>;

  /// Makes an op that is in no block. It takes the blocks of the state's regions.
  static Operation *create(const OperationState &state);
  static Operation *create(Location loc, OperationName name, TypeRange resultTypes, ValueRange operands,
                           ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {},
                           unsigned numRegions = 0);
  Operation(const Operation &) = delete;

  /// Copies the op and what is nested in it. Operands go through `mapper`, which learns the new results.
  Operation *clone(IRMapping &mapper);
  Operation *clone();
  /// The copy has as many regions, but they are empty.
  Operation *cloneWithoutRegions(IRMapping &mapper);
  Operation *cloneWithoutRegions();
  /// Takes the op out of its block and destroys it. Its results must have no uses.
  void erase();
  /// Takes the op out of its block.
  void remove();
  /// Like `erase`, for an op that is in no block.
  void destroy();

  OperationName getName() const { return OperationName(&getInfo()); }
  /// What all ops of this name share: traits, fields and hooks.
  const OpInfo &getInfo() const { return *live()->info; }
  /// Whether a loaded dialect defines this op. Nothing is known about others.
  bool isRegistered() const { return getInfo().registered; }
  std::optional<OperationName> getRegisteredInfo() const { return getName().getRegisteredInfo(); }
  MLIRContext *getContext() const { return info->context; }
  Dialect *getDialect() const { return getInfo().dialect; }
  Location getLoc() const { return live()->loc; }
  void setLoc(Location newLoc) {
    detail::noteEdit(this);
    loc = newLoc;
  }
  template <class Trait> bool hasTrait() const { return getName().hasTrait<Trait>(); }
  template <template <class> class Trait> bool hasTrait() const {
    return hasTrait<detail::TraitTemplate<Trait>>();
  }
  /// Also true for an unregistered op.
  template <class Trait> bool mightHaveTrait() const { return getName().mightHaveTrait<Trait>(); }

  // Position. An op lies in a block, which lies in a region, which belongs to the parent op. Each may be
  // null.

  Block *getBlock() const { return live()->block; }
  Region *getParentRegion() const { return getBlock() ? block->getParent() : nullptr; }
  Operation *getParentOp() const { return getParentRegion() ? block->getParent()->getParentOp() : nullptr; }
  /// The nearest op around this one that is an `OpT`, or null.
  template <class OpT> OpT getParentOfType() const {
    return getParentRegion() ? getParentRegion()->getParentOfType<OpT>() : OpT();
  }
  template <class Trait> Operation *getParentWithTrait() const {
    Operation *parent = getParentOp();
    while (parent && !parent->hasTrait<Trait>())
      parent = parent->getParentOp();
    return parent;
  }
  /// Whether `other` is this op or is nested in it.
  bool isAncestor(Operation *other) { return this == other || isProperAncestor(other); }
  bool isProperAncestor(Operation *other);
  Block::iterator getIterator() { return Block::iterator(this); }
  Operation *getPrevNode() { return getBlock() ? block->getOperations().getPrevNode(this) : nullptr; }
  Operation *getNextNode() { return getBlock() ? block->getOperations().getNextNode(this) : nullptr; }
  /// Both ops must be in the same block. Amortised constant time.
  bool isBeforeInBlock(Operation *other);
  /// The op may come from any block, or from none.
  void moveBefore(Operation *other) { moveBefore(other->getBlock(), other->getIterator()); }
  void moveBefore(Block *newBlock, Block::iterator position);
  void moveAfter(Operation *other) { moveAfter(other->getBlock(), other->getIterator()); }
  void moveAfter(Block *newBlock, Block::iterator position) { moveBefore(newBlock, ++position); }

  // Operands. `getOperand` gives the value, and `getOpOperand` the slot that holds it.

  unsigned getNumOperands() const { return live()->numOperands; }
  OperandRange getOperands() const { return {operands, getNumOperands()}; }
  Value getOperand(unsigned index) const { return getOperands()[index]; }
  TypeRange getOperandTypes() const { return TypeRange(getOperands()); }
  auto operand_begin() const { return getOperands().begin(); }
  auto operand_end() const { return getOperands().end(); }
  auto operand_type_begin() const { return getOperandTypes().begin(); }
  auto operand_type_end() const { return getOperandTypes().end(); }
  MutableArrayRef<OpOperand> getOpOperands() { return {operands, getNumOperands()}; }
  OpOperand &getOpOperand(unsigned index) {
    detail::checkIndex(index, getNumOperands());
    return operands[index];
  }
  void setOperand(unsigned index, Value value) { getOpOperand(index).set(value); }
  void setOperands(ValueRange values) { setOperands(0, numOperands, values); }
  /// Replaces `length` operands from `start` on by any number of others.
  void setOperands(unsigned start, unsigned length, ValueRange values);
  void insertOperands(unsigned index, ValueRange values) { setOperands(index, 0, values); }
  void eraseOperand(unsigned index) { eraseOperands(index); }
  void eraseOperands(unsigned start, unsigned length = 1) { setOperands(start, length, {}); }
  void eraseOperands(const BitVector &indices);
  /// Changes this op's own operands, and nothing else.
  void replaceUsesOfWith(Value from, Value to);

  // Results.

  unsigned getNumResults() const { return live()->numResults; }
  ResultRange getResults() {
    return {reinterpret_cast<detail::ValueImpl *>(this) - getNumResults(), numResults};
  }
  ResultRange getOpResults() { return getResults(); }
  OpResult getResult(unsigned index) { return getResults()[index]; }
  OpResult getOpResult(unsigned index) { return getResult(index); }
  TypeRange getResultTypes() { return TypeRange(getResults()); }
  auto result_begin() { return getResults().begin(); }
  auto result_end() { return getResults().end(); }
  auto result_type_begin() { return getResultTypes().begin(); }
  auto result_type_end() { return getResultTypes().end(); }

  // The uses of all results together.
  use_iterator use_begin() { return use_iterator(getResults()); }
  use_iterator use_end() { return use_iterator(); }
  use_range getUses() { return {use_begin(), use_end()}; }
  user_iterator user_begin() { return user_iterator(getResults()); }
  user_iterator user_end() { return user_iterator(); }
  user_range getUsers() { return {user_begin(), user_end()}; }
  bool use_empty() { return getNumResults() == 1 ? getResult(0).use_empty() : getResults().use_empty(); }
  /// Whether all results together have exactly one use.
  bool hasOneUse();
  bool isUsedOutsideOfBlock(Block *other);
  void replaceAllUsesWith(ValueRange values) { getResults().replaceAllUsesWith(values); }
  void replaceAllUsesWith(Operation *other) { replaceAllUsesWith(other->getResults()); }
  void replaceUsesWithIf(ValueRange values, function_ref<bool(OpOperand &)> shouldReplace) {
    for (unsigned i = 0; i < getNumResults(); ++i)
      getResult(i).replaceUsesWithIf(values[i], shouldReplace);
  }
  void dropAllUses();
  /// Makes all operands and successors here and in nested ops refer to nothing.
  void dropAllReferences();
  /// Drops the uses of the results, and of every value and block that is nested in the op.
  void dropAllDefinedValueUses();

  // Attributes. Those that the op declares, such as a constant's `value`, are *inherent*: they are part of
  // its meaning. All others are *discardable* notes. Where both have a name, these functions mean the
  // inherent one.

  /// Null if there is none.
  Attribute getAttr(StringRef name);
  Attribute getAttr(StringAttr name) { return getAttr(name.getValue()); }
  template <class AttrT, class Name> AttrT getAttrOfType(Name name) {
    return dyn_cast_or_null<AttrT>(getAttr(name));
  }
  template <class Name> bool hasAttr(Name name) { return bool(getAttr(name)); }
  template <class AttrT, class Name> bool hasAttrOfType(Name name) {
    return bool(getAttrOfType<AttrT>(name));
  }
  void setAttr(StringRef name, Attribute value);
  void setAttr(StringAttr name, Attribute value) { setAttr(name.getValue(), value); }
  /// Returns the old value, or null. The op's own getter then gives the default, if there is one.
  Attribute removeAttr(StringRef name);
  Attribute removeAttr(StringAttr name) { return removeAttr(name.getValue()); }
  /// All attributes, sorted by name. This builds a dictionary: prefer getAttr or the op's own getters.
  DictionaryAttr getAttrDictionary();
  ArrayRef<NamedAttribute> getAttrs() { return getAttrDictionary().getValue(); }
  /// Declared attributes that are not among the new ones keep their values.
  void setAttrs(ArrayRef<NamedAttribute> attributes);
  void setAttrs(DictionaryAttr attributes) { setAttrs(attributes.getValue()); }
  void setAttrs(std::initializer_list<NamedAttribute> attributes) {
    setAttrs(ArrayRef<NamedAttribute>(attributes));
  }
  /// Nothing unless the op declares an attribute of this name.
  std::optional<Attribute> getInherentAttr(StringRef name) {
    return getInfo().findSlot(name) < 0 ? std::nullopt : std::optional(getAttr(name));
  }

  /// The attributes that the op does not declare, sorted by name.
  ArrayRef<NamedAttribute> getDiscardableAttrs() const {
    return live()->discardable ? discardable.getValue() : ArrayRef<NamedAttribute>();
  }
  DictionaryAttr getDiscardableAttrDictionary();
  Attribute getDiscardableAttr(StringRef name) {
    return live()->discardable ? discardable.get(name) : Attribute();
  }
  /// These never touch an inherent attribute, even one of the same name.
  void setDiscardableAttr(StringRef name, Attribute value);
  Attribute removeDiscardableAttr(StringRef name);
  void setDiscardableAttrs(ArrayRef<NamedAttribute> attributes);
  void setDiscardableAttrs(DictionaryAttr attributes) { setDiscardableAttrs(attributes.getValue()); }

  /// The declared attributes, in the order of OpInfo::slotNames; null where absent.
  ArrayRef<Attribute> getAttrSlots() const { return {live()->getSlots(), numSlots}; }
  /// Null puts the default back, if there is one.
  void setAttrSlot(unsigned slot, Attribute value);

  // Regions hold the code that is nested in the op. Successors are the blocks that a branch may go to.

  unsigned getNumRegions() const { return live()->numRegions; }
  MutableArrayRef<Region> getRegions() { return {getRegionStorage(), getNumRegions()}; }
  Region &getRegion(unsigned index) {
    detail::checkIndex(index, getNumRegions());
    return getRegionStorage()[index];
  }

  /// The blocks of all regions, as one sequence.
  class block_range;
  inline block_range getBlocks();
  Block &getBlock(unsigned index);
  unsigned getNumBlocks();

  unsigned getNumSuccessors() const { return live()->numSuccessors; }
  bool hasSuccessors() const { return getNumSuccessors() != 0; }
  MutableArrayRef<BlockOperand> getBlockOperands() { return {getSuccessorStorage(), getNumSuccessors()}; }
  SuccessorRange getSuccessors() { return {getSuccessorStorage(), getNumSuccessors()}; }
  auto successor_begin() { return getSuccessors().begin(); }
  auto successor_end() { return getSuccessors().end(); }
  Block *getSuccessor(unsigned index) { return getSuccessors()[index]; }
  void setSuccessor(Block *successor, unsigned index) { getBlockOperands()[index].set(successor); }

  /// Calls `callback` on this op and all nested ones that match its parameter:
  ///
  ///     op->walk([](AddIOp add) { ... });
  ///
  /// By default the nested ops come first, and the callback may erase the op that it is given.
  template <WalkOrder Order = WalkOrder::PostOrder, class Direction = ForwardIterator, class Callback>
  auto walk(Callback &&callback) {
    return detail::walk<Direction>(this, Order, callback);
  }

  /// Tries the op's fold hook, given the constant value (or null) of each operand. On success `results` has
  /// an entry for each result, or none if the op was changed in place.
  LogicalResult fold(ArrayRef<Attribute> constantOperands, SmallVectorImpl<OpFoldResult> &results);
  LogicalResult fold(SmallVectorImpl<OpFoldResult> &results);

  /// Reports at the op's location. Append with `<<`; the result converts to `failure()`.
  InFlightDiagnostic emitError(const Twine &message = "");
  InFlightDiagnostic emitWarning(const Twine &message = "");
  InFlightDiagnostic emitRemark(const Twine &message = "");
  /// An error that starts with "'dialect.name' op ".
  InFlightDiagnostic emitOpError(const Twine &message = "");

  void print(raw_ostream &os);
  void print(raw_ostream &os, const OpPrintingFlags &flags);
  void print(raw_ostream &os, AsmState &state);
  void dump();

private:
  Operation(Location loc, const OpInfo &info) : info(&info), loc(loc) {}
  static Operation *allocate(Location loc, const OpInfo &info, ArrayRef<Type> resultTypes,
                             ArrayRef<Value> operands, const Attribute *slots, ArrayRef<Block *> successors,
                             unsigned numRegions);
  void takeAttrs(ArrayRef<NamedAttribute> attributes);
  void takeDiscardableAttrs(SmallVectorImpl<NamedAttribute> &attributes);
  Attribute getInherentAttrAt(unsigned slot) const;
  Operation *cloneShell(IRMapping &mapper);
  void reserveOperands(unsigned capacity);
  void assignOrder();
  void release();
  void releaseRareParts();
  void retire(MutableArrayRef<detail::ValueImpl> results, size_t size);

  /// `this`, after checking that the op has not been erased.
  const Operation *live() const {
    if (erased) [[unlikely]]
      detail::reportUseAfterErase(this);
    return this;
  }
  Attribute *getSlots() const { return reinterpret_cast<Attribute *>(const_cast<Operation *>(this) + 1); }
  Region *getRegionStorage() { return reinterpret_cast<Region *>(getSlots() + numSlots); }
  BlockOperand *getSuccessorStorage() {
    return reinterpret_cast<BlockOperand *>(getRegionStorage() + numRegions);
  }
  OpOperand *getInlineOperands() {
    return reinterpret_cast<OpOperand *>(getSuccessorStorage() + numSuccessors);
  }

  const OpInfo *info;
  Block *block = nullptr;
  OpOperand *operands = nullptr;
  unsigned numOperands = 0;
  unsigned numResults = 0;
  unsigned numRegions = 0;
  unsigned numSuccessors = 0;
  unsigned numInlineOperands = 0; ///< How many the chunk itself has room for.
  unsigned position = 0;          ///< Its place in a driver's worklist.
  uint8_t numSlots = 0;
  bool erased = false;       ///< Only ever seen in checked mode, which keeps erased IR around.
  uint16_t removedSlots = 0; ///< A bit for each slot that holds its default only for the sake of the getters.
  unsigned operandCapacity = 0;
  uint64_t order = 0; ///< Grows along the block; 0 until someone asks.
  Location loc;
  DictionaryAttr discardable; ///< Null when empty.

  friend Block;
  friend Operation *detail::makePlainOp(Location, const OpInfo &, detail::PlainParts &);
  friend Block::OpListType;
  friend detail::OpPositions;
  friend detail::ContextImpl;
};

class Operation::block_range {
public:
  struct iterator {
    Block &operator*() const { return *block; }
    iterator &operator++();
    bool operator==(const iterator &) const = default;
    Block *block;
  };
  explicit block_range(Operation *op) : op(op) {}
  iterator begin() const;
  iterator end() const { return {nullptr}; }

private:
  Operation *op;
};

inline Operation::block_range Operation::getBlocks() { return block_range(this); }

inline raw_ostream &operator<<(raw_ostream &os, const Operation &op) {
  const_cast<Operation &>(op).print(os, OpPrintingFlags().useLocalScope());
  return os;
}

} // namespace minir
