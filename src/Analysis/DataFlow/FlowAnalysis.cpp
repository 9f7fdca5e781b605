// Asks DeadCodeAnalysis where control can go.
#include "minir/Analysis/DataFlow/FlowAnalysis.h"

namespace minir::dataflow {

LogicalResult AbstractFlowAnalysis::initialize(Operation *top) {
  scope = top;
  numChanges.clear();
  subscribeToLiveBlocks(getSolver(), this, top);
  return success();
}

bool AbstractFlowAnalysis::isLive(Block *block) {
  return block && getOrCreate<Executable>(getProgramPointBefore(block))->isLive();
}

bool AbstractFlowAnalysis::isLiveEdge(Block *from, Block *to, ProgramPoint *dependent) {
  return getOrCreateFor<Executable>(dependent, getLatticeAnchor<CFGEdge>(from, to))->isLive();
}

const PredecessorState *AbstractFlowAnalysis::getPredecessors(ProgramPoint *point, ProgramPoint *dependent) {
  return getOrCreateFor<PredecessorState>(dependent, point);
}

bool AbstractFlowAnalysis::hasUnknownCallers(Operation *callable, ProgramPoint *dependent) {
  return !getSolverConfig().isInterprocedural() ||
         !getPredecessors(getProgramPointAfter(callable), dependent)->allPredecessorsKnown();
}

Region *AbstractFlowAnalysis::getCalledRegion(CallOpInterface call,
                                              SymbolTableCollection &symbolTables) const {
  return getSolverConfig().isInterprocedural() ? findCalledRegion(call, scope, symbolTables) : nullptr;
}

bool AbstractFlowAnalysis::isBodyOfCallable(Region *region) {
  auto callable = dyn_cast<CallableOpInterface>(region->getParentOp());
  return callable && callable.getCallableRegion() == region;
}

} // namespace minir::dataflow
