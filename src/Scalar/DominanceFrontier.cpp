// Frontiers as Cooper, Harvey and Kennedy find them. A block is in the frontier of each of its predecessors,
// and of their dominators, up to its own immediate dominator.
#include "minir/Scalar/DominanceFrontier.h"

#include "minir/Support/DenseSet.h"

namespace minir {

DominanceFrontier::DominanceFrontier(Region &region, const DominanceInfo &dominance) {
  for (Block &join : region) {
    if (join.hasNoPredecessors() || !dominance.isReachableFromEntry(&join))
      continue;
    DominanceInfoNode *limit = dominance.getNode(&join)->getIDom();
    for (Block *predecessor : join.getPredecessors()) {
      for (DominanceInfoNode *node = dominance.getNode(predecessor); node && node != limit;
           node = node->getIDom()) {
        SmallVector<Block *, 2> &frontier = frontiers[node->getBlock()];
        if (!frontier.empty() && frontier.back() == &join)
          break; // The way up from another predecessor has come through here.
        frontier.push_back(&join);
      }
    }
  }
}

ArrayRef<Block *> DominanceFrontier::getFrontier(Block *block) const {
  auto found = frontiers.find(block);
  return found == frontiers.end() ? ArrayRef<Block *>() : ArrayRef<Block *>(found->second);
}

SmallVector<Block *> DominanceFrontier::getIteratedFrontier(ArrayRef<Block *> blocks,
                                                            function_ref<bool(Block *)> isWanted) const {
  SmallVector<Block *> found, pending(blocks.begin(), blocks.end());
  DenseSet<Block *> seen;
  while (!pending.empty()) {
    for (Block *join : getFrontier(pending.pop_back_val())) {
      bool isNew = seen.insert(join).second;
      if (isNew && (!isWanted || isWanted(join))) {
        found.push_back(join);
        pending.push_back(join);
      }
    }
  }
  return found;
}

} // namespace minir
