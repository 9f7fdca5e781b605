// SSA construction: variables in memory become values and block arguments.
#pragma once

#include "minir/Dialect/Interfaces/MemorySlotInterfaces.h"
#include "minir/IR/Dominance.h"
#include "minir/Pass/Pass.h"

namespace minir {

/// Each may be null.
struct Mem2RegStatistics {
  Pass::Statistic *promotedAmount = nullptr, *newBlockArgumentAmount = nullptr;
};

/// Promotes each slot of `allocators` that can be, and succeeds if there was one. No edge changes, so
/// `dominance` stays valid.
LogicalResult tryToPromoteMemorySlots(ArrayRef<PromotableAllocationOpInterface> allocators,
                                      OpBuilder &builder, const DataLayout &dataLayout,
                                      DominanceInfo &dominance, Mem2RegStatistics statistics = {});

} // namespace minir
