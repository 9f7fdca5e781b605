// Dominance: `a` dominates `b` if every path from the entry to `b` passes through `a`. It post-dominates `b`
// if every path from `b` to an exit does.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir {
namespace detail {
class DominanceBase;
}

/// A block in the tree of its region.
class DominanceInfoNode {
public:
  /// Null at the root of a post-dominator tree, which stands for all the exits.
  Block *getBlock() const { return block; }
  DominanceInfoNode *getIDom() const { return parent; }
  unsigned getLevel() const { return level; }
  /// In reverse post-order.
  ArrayRef<DominanceInfoNode *> children() const { return childNodes; }
  auto begin() const { return childNodes.begin(); }
  auto end() const { return childNodes.end(); }
  /// Whether `other`, of the same tree, is this node or lies below it.
  bool dominates(const DominanceInfoNode *other) const { return other->first - first < size; }

private:
  Block *block = nullptr;
  DominanceInfoNode *parent = nullptr;
  SmallVector<DominanceInfoNode *, 2> childNodes;
  /// In a pre-order of the tree, this node and those below it are at [first, first + size).
  unsigned first = 0, size = 1, level = 0;
  friend detail::DominanceBase;
};

/// LLVM's name for what `getDomTree` gives.
template <class Block, bool IsPost> using DominatorTreeBase = DominanceInfoNode;

namespace detail {
/// Answers in constant time. The tree of a region is built when first needed, and is stale once branches
/// change.
class DominanceBase {
public:
  /// Null if the block cannot be reached.
  DominanceInfoNode *getNode(Block *block) const;
  DominanceInfoNode *getRootNode(Region *region) const;
  /// Its root stands for the whole tree.
  DominanceInfoNode &getDomTree(Region *region) const { return *getRootNode(region); }
  /// Null if there is none. The blocks may lie in different regions.
  Block *findNearestCommonDominator(Block *a, Block *b) const;
  /// The reachable blocks of a region in a pre-order of its tree.
  SmallVector<Block *> getBlocksInTreeOrder(Region &region) const;

  /// False for regions whose ops are in no particular order: graph regions, and single blocks of unregistered
  /// ops.
  static bool hasSSADominance(Region *region);
  static bool hasSSADominance(Block *block) { return hasSSADominance(block->getParent()); }

  void invalidate() {
    nodes.clear();
    trees.clear();
  }

protected:
  explicit DominanceBase(bool isPost) : isPost(isPost) {}
  DominanceBase(DominanceBase &&) = default;
  bool isAbove(Block *a, Block *b) const;
  bool isAbove(Operation *a, Operation *b, bool enclosingOpOk) const;

private:
  void buildTree(Region &region) const;

  bool isPost;
  mutable DenseMap<Block *, DominanceInfoNode *> nodes;
  mutable SmallVector<SmallVector<DominanceInfoNode, 0>, 0> trees;
};
} // namespace detail

class DominanceInfo : public detail::DominanceBase {
public:
  explicit DominanceInfo(Operation * = nullptr) : DominanceBase(/*isPost=*/false) {}

  bool dominates(Operation *a, Operation *b) const { return a == b || properlyDominates(a, b); }
  /// With `enclosingOpOk`, an op dominates the ops nested in it.
  bool properlyDominates(Operation *a, Operation *b, bool enclosingOpOk = true) const {
    return isAbove(a, b, enclosingOpOk);
  }
  bool dominates(Value a, Operation *b) const { return a.getDefiningOp() == b || properlyDominates(a, b); }
  /// Whether `b` may use `a`.
  bool properlyDominates(Value a, Operation *b) const;
  bool dominates(Block *a, Block *b) const { return a == b || properlyDominates(a, b); }
  /// Every block dominates those that cannot be reached. The block of a graph region properly dominates
  /// itself.
  bool properlyDominates(Block *a, Block *b) const { return isAbove(a, b); }

  bool isReachableFromEntry(Block *block) const { return block->isEntryBlock() || getNode(block); }
  /// Null for an entry block, and for one that cannot be reached.
  Block *getImmediateDominator(Block *block) const;
};

/// A loop without an exit counts as having one.
class PostDominanceInfo : public detail::DominanceBase {
public:
  explicit PostDominanceInfo(Operation * = nullptr) : DominanceBase(/*isPost=*/true) {}

  bool postDominates(Operation *a, Operation *b) const { return a == b || properlyPostDominates(a, b); }
  bool properlyPostDominates(Operation *a, Operation *b, bool enclosingOpOk = true) const {
    return isAbove(a, b, enclosingOpOk);
  }
  bool postDominates(Block *a, Block *b) const { return a == b || properlyPostDominates(a, b); }
  bool properlyPostDominates(Block *a, Block *b) const { return isAbove(a, b); }
};

/// The blocks that can be reached from `entry`, each after those that it leads to, loops aside.
SmallVector<Block *> getBlocksInPostOrder(Block *entry);
inline SmallVector<Block *> getBlocksInPostOrder(Region &region) {
  return region.empty() ? SmallVector<Block *>() : getBlocksInPostOrder(&region.front());
}

} // namespace minir
