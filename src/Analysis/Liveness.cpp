// Liveness one value at a time: from each use, back through the predecessors, up to the defining block.
#include "minir/Analysis/Liveness.h"

#include "minir/Support/STLExtras.h"

namespace minir {

Liveness::Liveness(Operation *root) {
  root->walk([&](Block *block) { blocks[block].block = block; });
  root->walk([&](Operation *user) {
    for (Value value : user->getOperands()) {
      SmallVector<Block *> pending;
      // The block of the use, and those around it as far out as the region of the definition.
      for (Block *block = user->getBlock(); blocks.contains(block);
           block = block->getParentOp()->getBlock()) {
        pending.push_back(block);
        if (block->getParent() == value.getParentRegion())
          break;
      }
      while (!pending.empty()) {
        Block *block = pending.pop_back_val();
        if (block == value.getParentBlock() || !blocks[block].liveIn.insert(value).second)
          continue;
        for (Block *predecessor : block->getPredecessors()) {
          blocks[predecessor].liveOut.insert(value);
          pending.push_back(predecessor);
        }
      }
    }
  });
}

bool Liveness::isDeadAfter(Value value, Operation *op) const {
  const LivenessBlockInfo *info = getLiveness(op->getBlock());
  return !info->isLiveOut(value) && info->getEndOperation(value, op) == op;
}

Operation *LivenessBlockInfo::getStartOperation(Value value) const {
  return isLiveIn(value) || !value.getDefiningOp() ? &block->front() : value.getDefiningOp();
}

Operation *LivenessBlockInfo::getEndOperation(Value value, Operation *start) const {
  if (isLiveOut(value))
    return &block->back();
  Operation *end = start;
  for (Operation *user : value.getUsers())
    if (Operation *here = block->findAncestorOpInBlock(*user); here && end->isBeforeInBlock(here))
      end = here;
  return end;
}

LivenessBlockInfo::ValueSetT LivenessBlockInfo::currentlyLiveValues(Operation *op) const {
  SmallVector<Value> defined = concat<Value>(liveIn, block->getArguments());
  for (Operation &earlier : make_range(block->begin(), ++op->getIterator()))
    append_range(defined, earlier.getResults());
  ValueSetT live;
  for (Value value : defined)
    if (!getEndOperation(value, getStartOperation(value))->isBeforeInBlock(op))
      live.insert(value);
  return live;
}

} // namespace minir
