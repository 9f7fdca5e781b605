// Dominator trees, by the iterative algorithm of Cooper, Harvey and Kennedy.
#include "minir/IR/Dominance.h"

#include "minir/IR/OpTraits.h"
#include "minir/Support/DenseSet.h"

namespace minir {

SmallVector<Block *> getBlocksInPostOrder(Region &region) {
  SmallVector<Block *> order;
  if (region.empty())
    return order;
  DenseSet<Block *> seen;
  seen.insert(&region.front());
  SmallVector<std::pair<Block *, unsigned>> path = {{&region.front(), 0}};
  while (!path.empty()) {
    auto &[block, numVisited] = path.back();
    if (numVisited == block->getNumSuccessors()) {
      order.push_back(block);
      path.pop_back();
    } else if (Block *next = block->getSuccessor(numVisited++);
               next && next->getParent() == &region && seen.insert(next).second) {
      path.emplace_back(next, 0);
    }
  }
  return order;
}

/// The immediate dominator of each block, with blocks given by their places in `postOrder`.
static SmallVector<unsigned> findImmediateDominators(ArrayRef<Block *> postOrder) {
  constexpr unsigned kUnknown = ~0U;
  DenseMap<Block *, unsigned> places;
  for (unsigned place = 0; place < postOrder.size(); ++place)
    places[postOrder[place]] = place;
  unsigned entry = postOrder.size() - 1;
  SmallVector<unsigned> parents(postOrder.size(), kUnknown);
  parents[entry] = entry;

  auto findCommonAncestor = [&](unsigned a, unsigned b) {
    while (a != b)
      a < b ? a = parents[a] : b = parents[b];
    return a;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (unsigned place = entry; place-- > 0;) {
      unsigned parent = kUnknown;
      for (Block *predecessor : postOrder[place]->getPredecessors())
        if (unsigned from = places.lookup_or(predecessor, kUnknown);
            from != kUnknown && parents[from] != kUnknown)
          parent = parent == kUnknown ? from : findCommonAncestor(parent, from);
      changed |= std::exchange(parents[place], parent) != parent;
    }
  }
  return parents;
}

void DominanceInfo::buildTree(Region &region) const {
  for (Block &block : region)
    nodes[&block] = {};
  SmallVector<Block *> postOrder = getBlocksInPostOrder(region);
  SmallVector<unsigned> parents = findImmediateDominators(postOrder);

  // A block comes before its dominator in post-order: sizes add up forwards, and ranges are shared out
  // backwards.
  unsigned entry = postOrder.size() - 1;
  SmallVector<unsigned> sizes(postOrder.size(), 1), nextFree(postOrder.size(), 1);
  for (unsigned place = 0; place < entry; ++place)
    sizes[parents[place]] += sizes[place];
  nodes[postOrder[entry]] = {nullptr, 0, sizes[entry]};
  for (unsigned place = entry; place-- > 0;) {
    unsigned first = nextFree[parents[place]];
    nextFree[parents[place]] += sizes[place];
    nextFree[place] = first + 1;
    nodes[postOrder[place]] = {postOrder[parents[place]], first, sizes[place]};
  }
}

DominanceInfo::Node DominanceInfo::getNode(Block *block) const {
  if (!nodes.contains(block))
    buildTree(*block->getParent());
  return nodes.lookup(block);
}

bool DominanceInfo::isReachableFromEntry(Block *block) const {
  return block->isEntryBlock() || getNode(block).size != 0;
}

Block *DominanceInfo::getImmediateDominator(Block *block) const { return getNode(block).parent; }

SmallVector<Block *> DominanceInfo::getBlocksInTreeOrder(Region &region) const {
  if (region.empty())
    return {};
  if (region.hasOneBlock())
    return {&region.front()};
  SmallVector<Block *> order(getNode(&region.front()).size);
  for (Block &block : region)
    if (Node node = getNode(&block); node.size != 0)
      order[node.first] = &block;
  return order;
}

bool DominanceInfo::hasSSADominance(Region *region) {
  Operation *op = region ? region->getParentOp() : nullptr;
  return !op || !region->hasOneBlock() || !op->mightHaveTrait<HasOnlyGraphRegion>();
}

bool DominanceInfo::properlyDominates(Block *a, Block *b) const {
  if (a == b || !a->getParent())
    return false;
  b = a->getParent()->findAncestorBlockInRegion(*b);
  if (!b || a == b)
    return b;
  Node outer = getNode(a), inner = getNode(b);
  return inner.size == 0 || inner.first - outer.first < outer.size;
}

bool DominanceInfo::properlyDominates(Operation *a, Operation *b, bool enclosingOpOk) const {
  Block *home = a->getBlock();
  Operation *inHome = home->findAncestorOpInBlock(*b);
  if (!inHome)
    return b->getBlock() && properlyDominates(home, b->getBlock());
  if (inHome == a && b != a && enclosingOpOk)
    return true;
  return a->isBeforeInBlock(inHome) || !hasSSADominance(home);
}

bool DominanceInfo::properlyDominates(Value a, Operation *b) const {
  if (Operation *definition = a.getDefiningOp())
    return properlyDominates(definition, b, /*enclosingOpOk=*/false);
  return dominates(a.getParentBlock(), b->getBlock());
}

} // namespace minir
