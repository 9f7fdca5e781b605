// Moving ops into the one region that uses them, so that they run only if it does.
#pragma once

#include "minir/IR/Dominance.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"

namespace minir {

/// Appends the regions of `branch` that run at most once each time that it does.
void getSinglyExecutedRegionsToSink(RegionBranchOpInterface branch, SmallVectorImpl<Region *> &regions);

/// Offers each op that only one of `regions` uses to `shouldMoveIntoRegion`. `moveIntoRegion` puts it at the
/// start of the region. Returns how many moved.
size_t controlFlowSink(ArrayRef<Region *> regions, DominanceInfo &dominance,
                       function_ref<bool(Operation *, Region *)> shouldMoveIntoRegion,
                       function_ref<void(Operation *, Region *)> moveIntoRegion);

} // namespace minir
