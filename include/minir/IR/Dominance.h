// Dominance: `a` dominates `b` if every path from the entry to `b` passes through `a`.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir {

/// Answers in constant time. The dominator tree of a region with several blocks is built when first needed,
/// and is stale once branches change.
class DominanceInfo {
public:
  explicit DominanceInfo(Operation * = nullptr) {}

  bool dominates(Operation *a, Operation *b) const { return a == b || properlyDominates(a, b); }
  /// With `enclosingOpOk`, an op dominates the ops nested in it.
  bool properlyDominates(Operation *a, Operation *b, bool enclosingOpOk = true) const;
  bool dominates(Value a, Operation *b) const { return a.getDefiningOp() == b || properlyDominates(a, b); }
  /// Whether `b` may use `a`.
  bool properlyDominates(Value a, Operation *b) const;
  bool dominates(Block *a, Block *b) const { return a == b || properlyDominates(a, b); }
  /// Every block dominates those that cannot be reached.
  bool properlyDominates(Block *a, Block *b) const;

  bool isReachableFromEntry(Block *block) const;
  /// Null for an entry block, and for one that cannot be reached.
  Block *getImmediateDominator(Block *block) const;
  /// The reachable blocks of a region in a pre-order of its dominator tree.
  SmallVector<Block *> getBlocksInTreeOrder(Region &region) const;
  /// False for regions whose ops are in no particular order: graph regions, and single blocks of unregistered
  /// ops.
  static bool hasSSADominance(Region *region);
  static bool hasSSADominance(Block *block) { return hasSSADominance(block->getParent()); }
  void invalidate() { nodes.clear(); }

private:
  /// A block dominates those whose `first` lies in its [first, first + size).
  struct Node {
    Block *parent = nullptr;
    unsigned first = 0;
    unsigned size = 0; ///< 0 if the block cannot be reached.
  };
  Node getNode(Block *block) const;
  void buildTree(Region &region) const;

  mutable DenseMap<Block *, Node> nodes;
};

/// The blocks that can be reached from the region's entry, each after those that it leads to, loops aside.
SmallVector<Block *> getBlocksInPostOrder(Region &region);

} // namespace minir
