// A block: arguments, and a list of ops that runs from first to last.
#pragma once

#include "minir/IR/ValueRange.h"
#include "minir/IR/Visitors.h"
#include "minir/IR/detail/IList.h"

namespace minir {

class BitVector;

/// A successor slot of a branch: one use of a block.
class BlockOperand : public detail::IROperand<BlockOperand, Block> {
public:
  Block *get() const { return target; }
  void set(Block *block) { retarget(block); }
  unsigned getOperandNumber() const;

private:
  BlockOperand(Operation *owner, Block *block);
  friend Operation;
};

/// The blocks that an op may branch to.
class SuccessorRange : public IndexedRange<SuccessorRange, Block *> {
public:
  SuccessorRange(BlockOperand *first = nullptr, size_t count = 0) : first(first), count(count) {}
  size_t size() const { return count; }
  Block *operator[](size_t index) const {
    detail::checkIndex(index, count);
    return first[index].get();
  }
  SuccessorRange slice(size_t start, size_t length) const { return {first + start, length}; }

private:
  BlockOperand *first;
  size_t count;
};

/// An array of blocks, or an op's successors.
class BlockRange : public IndexedRange<BlockRange, Block *> {
public:
  BlockRange() = default;
  BlockRange(SuccessorRange successors) : successors(successors) {}
  BlockRange(const std::initializer_list<Block *> &blocks) : blocks(blocks.begin(), blocks.size()) {}
  template <class Array>
  requires std::is_convertible_v<const Array &, ArrayRef<Block *>> BlockRange(const Array &blocks)
      : blocks(blocks) {}
  size_t size() const { return blocks.size() + successors.size(); }
  Block *operator[](size_t index) const { return blocks.empty() ? successors[index] : blocks[index]; }
  BlockRange slice(size_t start, size_t length) const {
    return blocks.empty() ? BlockRange(successors.slice(start, length))
                          : BlockRange(blocks.slice(start, length));
  }

private:
  ArrayRef<Block *> blocks;
  SuccessorRange successors;
};

namespace detail {

class Journal;

Block *getBlockOf(Operation *op);
struct AsPredecessor {
  static Block *get(BlockOperand &use) { return getBlockOf(use.getOwner()); }
};

/// Goes through those ops of a block or a region that are an `OpT`.
template <class OpT, class Position> class OpFilterIterator {
public:
  using value_type = OpT;
  using reference = OpT;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::forward_iterator_tag;

  OpFilterIterator(Position start, Position end) : at(start), end(end) { skipOthers(); }
  OpT operator*() const { return OpT(&*at); }
  OpFilterIterator &operator++() {
    ++at;
    skipOthers();
    return *this;
  }
  OpFilterIterator operator++(int) {
    OpFilterIterator old = *this;
    ++*this;
    return old;
  }
  bool operator==(const OpFilterIterator &) const = default;

private:
  void skipOthers() {
    while (at != end && !OpT::classof(&*at))
      ++at;
  }
  Position at, end;
};

template <> void IList<Operation, Block>::adopt(Operation *op, iterator before);
template <> void IList<Operation, Block>::release(Operation *op);

} // namespace detail

/// Straight-line code. Its last op, the terminator, branches to other blocks or leaves the region. Where
/// other IRs have phi nodes, a block has arguments, which each branch to it supplies:
///
///     ^loop(%i: index):
///       %next = arith.addi %i, %one : index
///       cf.br ^loop(%next : index)
///
/// Made with `new Block`, and owned by the region that it is then put in.
class Block : private detail::IListNode {
public:
  using OpListType = detail::IList<Operation, Block>;
  using iterator = OpListType::iterator;
  using reverse_iterator = OpListType::reverse_iterator;
  using BlockArgListType = MutableArrayRef<BlockArgument>;
  using use_iterator = detail::UseIterator<BlockOperand, detail::AsUse>;
  using user_iterator = detail::UseIterator<BlockOperand, detail::AsUser>;
  using pred_iterator = detail::UseIterator<BlockOperand, detail::AsPredecessor>;

  Block() = default;
  ~Block();

  Region *getParent() const { return parent; }
  Operation *getParentOp() const;
  /// Whether it is the first of its region. No branch may lead to that one.
  bool isEntryBlock();
  Block *getPrevNode();
  Block *getNextNode();
  detail::IListIterator<Block> getIterator() { return detail::IListIterator<Block>(this); }
  /// These two put this block, which is in no region, beside `block`.
  void insertBefore(Block *block);
  void insertAfter(Block *block);
  void moveBefore(Block *block);
  /// Whether a path of one or more branches leads from here to `other`.
  bool isReachable(Block *other);
  /// Unlinks this block from its region and deletes it.
  void erase();

  BlockArgListType getArguments() { return arguments; }
  TypeRange getArgumentTypes() { return TypeRange(ValueRange(arguments)); }
  unsigned getNumArguments() const { return arguments.size(); }
  bool args_empty() const { return arguments.empty(); }
  BlockArgument *args_begin() { return arguments.begin(); }
  BlockArgument *args_end() { return arguments.end(); }
  BlockArgument getArgument(unsigned index) {
    detail::checkIndex(index, arguments.size());
    return arguments[index];
  }
  BlockArgument addArgument(Type type, Location loc) { return insertArgument(arguments.size(), type, loc); }
  BlockArgListType addArguments(TypeRange types, ArrayRef<Location> locs);
  BlockArgument insertArgument(unsigned index, Type type, Location loc);
  /// An argument that is erased must have no uses. The branches to the block are the caller's to change.
  void eraseArgument(unsigned index) { eraseArguments(index, 1); }
  void eraseArguments(unsigned start, unsigned count);
  void eraseArguments(const BitVector &indices);
  /// The predicate sees the arguments with their old numbers.
  void eraseArguments(function_ref<bool(BlockArgument)> shouldErase);
  /// Makes `order` the arguments, and erases those that it leaves out.
  void setArguments(ArrayRef<BlockArgument> order);

  OpListType &getOperations() { return operations; }
  iterator begin() { return operations.begin(); }
  iterator end() { return operations.end(); }
  reverse_iterator rbegin() { return operations.rbegin(); }
  reverse_iterator rend() { return operations.rend(); }
  bool empty() const { return operations.empty(); }
  Operation &front() { return operations.front(); }
  Operation &back() { return operations.back(); }
  void push_back(Operation *op) { operations.push_back(op); }
  void push_front(Operation *op) { operations.push_front(op); }
  /// A view of the ops directly in this block that are an `OpT`.
  template <class OpT> iterator_range<detail::OpFilterIterator<OpT, iterator>> getOps() {
    return {{begin(), end()}, {end(), end()}};
  }
  /// All ops but the last, whatever that is.
  iterator_range<iterator> without_terminator() { return {begin(), empty() ? end() : --end()}; }
  /// Where an op goes that is to come last: before the terminator, if there might be one.
  iterator getEndOfBody() { return mightHaveTerminator() ? --end() : end(); }
  /// The last op, which says where control goes next.
  Operation *getTerminator();
  /// Whether the last op is a terminator, or is unregistered and so may be one.
  bool mightHaveTerminator();
  /// `op` or the ancestor of it that lies in this block; null if there is none.
  Operation *findAncestorOpInBlock(Operation &op);
  /// Moves the ops from `before` on into a new block after this one.
  Block *splitBlock(iterator before);
  Block *splitBlock(Operation *before) { return splitBlock(iterator(before)); }
  /// Erases all ops.
  void clear();
  /// Makes the operands and successors of all ops here refer to nothing, so that they can go in any order.
  void dropAllReferences();
  void dropAllDefinedValueUses();

  // Counts kept up to date on insertion, so that a pattern need not scan a large body for such ops.
  /// How many of the ops here lack the trait NoMemoryEffect.
  unsigned getNumOpsWithPossibleEffects() const { return numOpsWithPossibleEffects; }
  /// How many of the ops here have the trait DependsOnParentOp.
  unsigned getNumOpsDependingOnParent() const { return numOpsDependingOnParent; }

  // The uses of a block are the branches to it.
  iterator_range<use_iterator> getUses() { return {use_iterator(firstUse), use_iterator()}; }
  iterator_range<user_iterator> getUsers() { return {user_iterator(firstUse), user_iterator()}; }
  bool use_empty() const { return !firstUse; }
  bool hasOneUse() const { return firstUse && !firstUse->getNextOperandUsingThisValue(); }
  void replaceAllUsesWith(Block *replacement);
  void dropAllUses();
  pred_iterator pred_begin() { return pred_iterator(firstUse); }
  pred_iterator pred_end() { return pred_iterator(); }
  /// One entry for each edge to this block.
  iterator_range<pred_iterator> getPredecessors() { return {pred_begin(), pred_end()}; }
  bool hasNoPredecessors() const { return use_empty(); }
  /// The source of the only edge to this block, or null.
  Block *getSinglePredecessor() { return hasOneUse() ? *pred_begin() : nullptr; }
  /// The block that all edges to this block come from, or null.
  Block *getUniquePredecessor();
  /// Those of the last op.
  SuccessorRange getSuccessors();
  auto succ_begin() { return getSuccessors().begin(); }
  auto succ_end() { return getSuccessors().end(); }
  unsigned getNumSuccessors() { return getSuccessors().size(); }
  Block *getSuccessor(unsigned index) { return getSuccessors()[index]; }
  bool hasNoSuccessors() { return getNumSuccessors() == 0; }

  template <WalkOrder Order = WalkOrder::PostOrder, class Direction = ForwardIterator, class Callback>
  auto walk(Callback &&callback) {
    return detail::walk<Direction>(this, Order, callback);
  }

  void print(raw_ostream &os);
  void printAsOperand(raw_ostream &os, bool printType = true);
  void printAsOperand(raw_ostream &os, AsmState &) { printAsOperand(os); }
  void dump();

private:
  void noteEdit();
  void countTraits(uint64_t traits, int change);

  OpListType operations{this};
  Region *parent = nullptr;
  BlockOperand *firstUse = nullptr;
  SmallVector<BlockArgument, 4> arguments;
  unsigned numOpsWithPossibleEffects = 0;
  unsigned numOpsDependingOnParent = 0;

  friend OpListType;
  friend detail::Journal;
  friend detail::IList<Block, Region>;
  friend detail::IROperand<BlockOperand, Block>;
};

inline BlockOperand::BlockOperand(Operation *owner, Block *block) : IROperand(owner, block) {}

inline raw_ostream &operator<<(raw_ostream &os, Block &block) {
  block.print(os);
  return os;
}

} // namespace minir
