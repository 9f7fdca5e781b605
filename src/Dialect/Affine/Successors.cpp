// Where control goes in affine.for and affine.if, for the analyses.
#include "minir/Dialect/Affine/IR/AffineOps.h"

namespace minir::affine {

void AffineForOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  std::optional<uint64_t> tripCount = hasConstantBounds() ? getConstantTripCount(*this) : std::nullopt;
  // From the op, the body is next if it runs at all; from the body, if it runs more than once.
  if (tripCount.value_or(2) > (point.isParent() ? 0 : 1))
    regions.emplace_back(&getRegion(), getRegionIterArgs());
  if (!point.isParent() || tripCount.value_or(0) == 0)
    regions.emplace_back(getResults());
}

void AffineIfOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (point.isParent())
    regions.emplace_back(&getThenRegion());
  regions.push_back(point.isParent() && hasElse() ? RegionSuccessor(&getElseRegion())
                                                  : RegionSuccessor(getResults()));
}

} // namespace minir::affine
