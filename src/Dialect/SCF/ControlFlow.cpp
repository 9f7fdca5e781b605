// Where control goes in the ops of the scf dialect, for the analyses.
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Support/STLExtras.h"

namespace minir::scf {

void ForOp::getSuccessorRegions(RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &regions) {
  regions.emplace_back(&getRegion(), getRegionIterArgs());
  regions.emplace_back(getResults());
}

void IfOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (point.isParent())
    getEntrySuccessorRegions(Attribute(), regions);
  else
    regions.emplace_back(getResults());
}

void IfOp::getEntrySuccessorRegions(ArrayRef<Attribute> constants,
                                    SmallVectorImpl<RegionSuccessor> &regions) {
  auto condition = dyn_cast<BoolAttr>(constants.front());
  if (!condition || condition.getValue())
    regions.emplace_back(&getThenRegion());
  if (!condition || !condition.getValue())
    regions.push_back(elseBlock() ? RegionSuccessor(&getElseRegion()) : RegionSuccessor(getResults()));
}

void WhileOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (point == getBefore())
    getConditionOp().getSuccessorRegions(Attribute(), regions);
  else
    regions.emplace_back(&getBefore(), getBeforeArguments());
}

void ConditionOp::getSuccessorRegions(ArrayRef<Attribute> constants,
                                      SmallVectorImpl<RegionSuccessor> &regions) {
  auto loop = cast<WhileOp>(getOperation()->getParentOp());
  auto condition = dyn_cast<BoolAttr>(constants.front());
  if (!condition || condition.getValue())
    regions.emplace_back(&loop.getAfter(), loop.getAfterArguments());
  if (!condition || !condition.getValue())
    regions.emplace_back(loop.getResults());
}

void ExecuteRegionOp::getSuccessorRegions(RegionBranchPoint point,
                                          SmallVectorImpl<RegionSuccessor> &regions) {
  regions.push_back(point.isParent() ? RegionSuccessor(&getRegion()) : RegionSuccessor(getResults()));
}

void IndexSwitchOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (!point.isParent()) {
    regions.emplace_back(getResults());
    return;
  }
  for (Region &region : getOperation()->getRegions())
    regions.emplace_back(&region);
}

void IndexSwitchOp::getEntrySuccessorRegions(ArrayRef<Attribute> constants,
                                             SmallVectorImpl<RegionSuccessor> &regions) {
  auto selector = dyn_cast<IntegerAttr>(constants.front());
  if (!selector)
    return getSuccessorRegions(RegionBranchPoint::parent(), regions);
  ArrayRef<int64_t> cases = getCases();
  size_t chosen = find(cases, selector.getInt()) - cases.begin();
  regions.emplace_back(chosen < cases.size() ? &getCaseRegions()[chosen] : &getDefaultRegion());
}

// Nothing is sent along the edges of a parallel loop: its results are combined from all iterations.

void ParallelOp::getSuccessorRegions(RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &regions) {
  regions.append({RegionSuccessor(&getRegion()), RegionSuccessor()});
}

void ForallOp::getSuccessorRegions(RegionBranchPoint, SmallVectorImpl<RegionSuccessor> &regions) {
  regions.append({RegionSuccessor(&getRegion()), RegionSuccessor()});
}

} // namespace minir::scf
