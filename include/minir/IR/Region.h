// A region: the blocks nested in an op. Control enters at the first.
#pragma once

#include "minir/IR/Block.h"
#include "minir/Support/RangeAdaptors.h"

namespace minir {

class IRMapping;

namespace detail {
template <> void IList<Block, Region>::adopt(Block *block, iterator before);
template <> void IList<Block, Region>::release(Block *block);
} // namespace detail

/// The body of a function, a loop or a branch of an `if`: the op around it decides when it runs. Its ops may
/// use the values that are defined above it, unless that op is isolated from above, but none of its own
/// values is seen outside.
class Region {
public:
  using BlockListType = detail::IList<Block, Region>;
  using iterator = BlockListType::iterator;
  using reverse_iterator = BlockListType::reverse_iterator;

  explicit Region(Operation *container = nullptr) : container(container) {}
  ~Region() { clear(); }

  Operation *getParentOp() const { return container; }
  Region *getParentRegion() const;
  template <class OpT> OpT getParentOfType() {
    for (Region *region = this; region && region->container; region = region->getParentRegion())
      if (OpT::classof(region->container))
        return OpT(region->container);
    return OpT();
  }
  MLIRContext *getContext() const;
  Location getLoc() const;
  /// Its position among the regions of its op.
  unsigned getRegionNumber() const;
  /// Whether `other` is this region or is nested in it.
  bool isAncestor(Region *other) { return this == other || isProperAncestor(other); }
  bool isProperAncestor(Region *other);
  /// `block` or the ancestor of it that lies in this region; null if there is none.
  Block *findAncestorBlockInRegion(Block &block);
  Operation *findAncestorOpInRegion(Operation &op);

  BlockListType &getBlocks() { return blocks; }
  iterator begin() { return blocks.begin(); }
  iterator end() { return blocks.end(); }
  reverse_iterator rbegin() { return blocks.rbegin(); }
  reverse_iterator rend() { return blocks.rend(); }
  bool empty() const { return blocks.empty(); }
  bool hasOneBlock() const { return blocks.size() == 1; }
  Block &front() { return blocks.front(); }
  Block &back() { return blocks.back(); }
  void push_back(Block *block) { blocks.push_back(block); }
  void push_front(Block *block) { blocks.push_front(block); }
  /// Adds an empty block at the end.
  Block &emplaceBlock();

  /// The arguments of a region are those of its entry block.
  Block::BlockArgListType getArguments() {
    return empty() ? Block::BlockArgListType() : front().getArguments();
  }
  TypeRange getArgumentTypes() { return TypeRange(ValueRange(getArguments())); }
  unsigned getNumArguments() { return getArguments().size(); }
  bool args_empty() { return getArguments().empty(); }
  BlockArgument *args_begin() { return getArguments().begin(); }
  BlockArgument *args_end() { return getArguments().end(); }
  BlockArgument getArgument(unsigned index) { return front().getArgument(index); }
  BlockArgument addArgument(Type type, Location loc) { return front().addArgument(type, loc); }
  Block::BlockArgListType addArguments(TypeRange types, ArrayRef<Location> locs) {
    return front().addArguments(types, locs);
  }
  BlockArgument insertArgument(unsigned index, Type type, Location loc) {
    return front().insertArgument(index, type, loc);
  }
  void eraseArgument(unsigned index) { front().eraseArgument(index); }

  /// Goes through the ops of each block in turn.
  class OpIterator {
  public:
    using value_type = Operation;
    using reference = Operation &;
    using pointer = Operation *;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    OpIterator() = default;
    /// At the first op in `block` or a later one.
    explicit OpIterator(Block *block);
    Operation &operator*() const { return *op; }
    Operation *operator->() const { return op; }
    OpIterator &operator++();
    OpIterator operator++(int) {
      OpIterator old = *this;
      ++*this;
      return old;
    }
    bool operator==(const OpIterator &) const = default;

  private:
    Operation *op = nullptr;
  };
  OpIterator op_begin() { return OpIterator(empty() ? nullptr : &front()); }
  OpIterator op_end() { return {}; }
  iterator_range<OpIterator> getOps() { return {op_begin(), op_end()}; }
  /// A view of the ops directly in this region that are an `OpT`.
  template <class OpT>
  detail::ListLikeRange<iterator_range<detail::OpFilterIterator<OpT, OpIterator>>> getOps() {
    return {{{op_begin(), op_end()}, {op_end(), op_end()}}};
  }

  /// Copies the blocks into `dest`. Entry arguments that `mapper` already maps are not copied.
  void cloneInto(Region *dest, IRMapping &mapper) { cloneInto(dest, dest->end(), mapper); }
  void cloneInto(Region *dest, iterator before, IRMapping &mapper);
  /// Replaces the blocks by those of `other`, which is left empty.
  void takeBody(Region &other);
  void dropAllReferences();

  template <WalkOrder Order = WalkOrder::PostOrder, class Direction = ForwardIterator, class Callback>
  auto walk(Callback &&callback) {
    return detail::walk<Direction>(this, Order, callback);
  }

private:
  void clear();

  BlockListType blocks{this};
  Operation *container;
};

} // namespace minir
