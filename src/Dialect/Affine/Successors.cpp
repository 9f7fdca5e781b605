// Where control goes in affine.for and affine.if, for the analyses.
#include "minir/Dialect/Affine/IR/AffineOps.h"

namespace minir::affine {

void AffineForOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  uint64_t leastTrips = 0, mostTrips = UINT64_MAX;
  if (hasConstantBounds()) {
    leastTrips = getConstantTripCount(*this).value_or(0);
    mostTrips = leastTrips;
  }
  // From the op, the body is next if it runs at all; from the body, if it runs more than once.
  if (mostTrips > (point.isParent() ? 0 : 1))
    regions.emplace_back(&getRegion(), getRegionIterArgs());
  if (!point.isParent() || leastTrips == 0)
    regions.emplace_back(getResults());
}

void AffineIfOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (point.isParent())
    regions.emplace_back(&getThenRegion());
  regions.push_back(point.isParent() && hasElse() ? RegionSuccessor(&getElseRegion())
                                                  : RegionSuccessor(getResults()));
}

} // namespace minir::affine
