// The first half of --mem2reg, which changes nothing: can a slot be promoted, and where does it need block
// arguments?
#pragma once

#include "minir/Dialect/Interfaces/MemorySlotInterfaces.h"
#include "minir/Scalar/DominanceFrontier.h"
#include "minir/Support/MapVector.h"

namespace minir::scalar {

struct PromotionPlan {
  PromotionPlan(PromotableAllocationOpInterface allocator, MemorySlot slot, const DataLayout &layout,
                const DominanceFrontier &frontiers);

  PromotableAllocationOpInterface allocator;
  MemorySlot slot;
  /// The ops that must give up some of their operands, with those.
  MapVector<Operation *, SmallVector<OpOperand *, 1>> users;
  /// The blocks where different values of the slot meet, and one is needed.
  SmallVector<Block *> mergeBlocks;

  /// If the slot must stay in memory: because of this op, and why.
  Operation *obstacle = nullptr;
  StringRef reason;

private:
  void findUsers(const DataLayout &layout);
  void findMergeBlocks(const DominanceFrontier &frontiers);
  DenseSet<Block *> findLiveInBlocks(const DenseSet<Block *> &definingBlocks) const;
  void refuse(Operation *op, StringRef why);
};

/// Makes `set` hold just `uses`, as the interfaces want them.
const BlockingUses &fillSet(BlockingUses &set, ArrayRef<OpOperand *> uses);

} // namespace minir::scalar
