// Takes the facts of a dense analysis through branches, regions and calls.
//
// A visit of a point updates the state there, from the points next to it: those before it for a forward
// analysis, and those after it for a backward one. Only a branch between blocks, going forward, sends its
// fact on itself, since a block may have a thousand predecessors.
#include "minir/Analysis/DataFlow/DenseAnalysis.h"

namespace minir::dataflow {
using DenseForward = AbstractDenseForwardDataFlowAnalysis;
using DenseBackward = AbstractDenseBackwardDataFlowAnalysis;

const AbstractDenseLattice *AbstractDenseAnalysis::getLatticeFor(ProgramPoint *dependent,
                                                                 LatticeAnchor anchor) {
  AbstractDenseLattice *lattice = getLattice(anchor);
  addDependency(lattice, dependent);
  return lattice;
}

bool AbstractDenseAnalysis::isExternalCall(CallOpInterface call, SymbolTableCollection &symbolTables) const {
  if (!getSolverConfig().isInterprocedural())
    return true;
  auto callee = dyn_cast<CallableOpInterface>(call.resolveCallableInTable(&symbolTables));
  return callee && (!callee.getCallableRegion() || callee.getCallableRegion()->empty());
}

// Forward.

LogicalResult DenseForward::visit(ProgramPoint *point) {
  Block *block = point->getBlock();
  if (!isLive(block))
    return success();
  if (point->isBlockStart()) {
    if (block->isEntryBlock())
      visitEntryBlock(block, point);
    return success();
  }
  Operation *op = point->getPrevOp();
  if (failed(processOperation(op)))
    return failure();
  for (Block *next : op->getSuccessors())
    if (isLiveEdge(block, next, point))
      join(getLattice(getProgramPointBefore(next)), *getLattice(point));
  return success();
}

LogicalResult DenseForward::processOperation(Operation *op) {
  ProgramPoint *point = getProgramPointAfter(op);
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op))
    visitEdgesOfRegions(branch, /*target=*/nullptr, point);
  else if (auto call = dyn_cast<CallOpInterface>(op))
    visitCall(call, point);
  else
    return visitOperationImpl(op, *getLatticeFor(point, getProgramPointBefore(op)), getLattice(point));
  return success();
}

void DenseForward::visitEntryBlock(Block *block, ProgramPoint *point) {
  Operation *parent = block->getParentOp();
  Fact *state = getLattice(point);
  if (auto branch = dyn_cast<RegionBranchOpInterface>(parent))
    return visitEdgesOfRegions(branch, block->getParent(), point);
  if (!isBodyOfCallable(block->getParent()) || hasUnknownCallers(parent, point))
    return setToEntryState(state);
  for (Operation *call : getPredecessors(getProgramPointAfter(parent), point)->getKnownPredecessors())
    visitCallControlFlowTransfer(CallOpInterface(call), CallControlFlowAction::EnterCallee,
                                 *getLatticeFor(point, getProgramPointBefore(call)), state);
}

/// The edges that lead to the start of `target`, or with a null one to the point after `branch`.
void DenseForward::visitEdgesOfRegions(RegionBranchOpInterface branch, Region *target, ProgramPoint *point) {
  auto getNumber = [](Region *region) {
    return region ? std::optional(region->getRegionNumber()) : std::nullopt;
  };
  const PredecessorState *sources = getPredecessors(point, point);
  if (!sources->allPredecessorsKnown())
    return setToEntryState(getLattice(point));
  for (Operation *source : sources->getKnownPredecessors()) {
    bool isEntering = source == branch;
    ProgramPoint *from = isEntering ? getProgramPointBefore(source) : getProgramPointAfter(source);
    visitRegionBranchControlFlowTransfer(branch, getNumber(isEntering ? nullptr : source->getParentRegion()),
                                         getNumber(target), *getLatticeFor(point, from), getLattice(point));
  }
}

void DenseForward::visitCall(CallOpInterface call, ProgramPoint *point) {
  Fact *after = getLattice(point);
  const Fact *before = getLatticeFor(point, getProgramPointBefore(call));
  if (isExternalCall(call, symbolTables))
    return visitCallControlFlowTransfer(call, CallControlFlowAction::ExternalCallee, *before, after);
  const PredecessorState *returns = getPredecessors(point, point);
  if (!returns->allPredecessorsKnown())
    return setToEntryState(after);
  for (Operation *exit : returns->getKnownPredecessors())
    visitCallControlFlowTransfer(call, CallControlFlowAction::ExitCallee,
                                 *getLatticeFor(point, getProgramPointAfter(exit)), after);
}

void DenseForward::visitCallControlFlowTransfer(CallOpInterface, CallControlFlowAction action,
                                                const Fact &before, Fact *after) {
  join(after, before);
  if (action == CallControlFlowAction::ExternalCallee)
    setToEntryState(after);
}

// Backward.

LogicalResult DenseBackward::visit(ProgramPoint *point) {
  if (!isLive(point->getBlock()))
    return success();
  if (!point->isBlockEnd())
    return processOperation(point->getNextOp());
  visitBlockEnd(point->getBlock(), point);
  return success();
}

LogicalResult DenseBackward::processOperation(Operation *op) {
  ProgramPoint *point = getProgramPointBefore(op);
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op))
    visitEdgesOfRegions(branch, RegionBranchPoint::parent(), point);
  else if (auto call = dyn_cast<CallOpInterface>(op))
    visitCall(call, point);
  else
    return visitOperationImpl(op, *getLatticeFor(point, getProgramPointAfter(op)), getLattice(point));
  return success();
}

void DenseBackward::visitBlockEnd(Block *block, ProgramPoint *point) {
  Operation *parent = block->getParentOp();
  Fact *state = getLattice(point);
  if (!block->hasNoSuccessors()) {
    for (Block *next : block->getSuccessors())
      if (isLiveEdge(block, next, point))
        meet(state, *getLatticeFor(point, getProgramPointBefore(next)));
    return;
  }
  bool leavesInPlainSight =
      !block->mightHaveTerminator() || isa<RegionBranchTerminatorOpInterface>(block->back());
  if (auto branch = dyn_cast<RegionBranchOpInterface>(parent); branch && leavesInPlainSight)
    return visitEdgesOfRegions(branch, block->getParent(), point);
  if (!leavesInPlainSight || !isBodyOfCallable(block->getParent()) || hasUnknownCallers(parent, point))
    return setToExitState(state);
  for (Operation *call : getPredecessors(getProgramPointAfter(parent), point)->getKnownPredecessors())
    visitCallControlFlowTransfer(CallOpInterface(call), CallControlFlowAction::ExitCallee,
                                 *getLatticeFor(point, getProgramPointAfter(call)), state);
}

/// The edges that leave `from`, which ends at `point`.
void DenseBackward::visitEdgesOfRegions(RegionBranchOpInterface branch, RegionBranchPoint from,
                                        ProgramPoint *point) {
  SmallVector<RegionSuccessor> successors;
  branch.getSuccessorRegions(from, successors);
  for (RegionSuccessor to : successors) {
    bool isEntering = !to.isParent() && !to.getSuccessor()->empty();
    ProgramPoint *target =
        isEntering ? getProgramPointBefore(&to.getSuccessor()->front()) : getProgramPointAfter(branch);
    if (!isEntering || getOrCreateFor<Executable>(point, target)->isLive())
      visitRegionBranchControlFlowTransfer(branch, from, to, *getLatticeFor(point, target),
                                           getLattice(point));
  }
}

void DenseBackward::visitCall(CallOpInterface call, ProgramPoint *point) {
  Fact *before = getLattice(point);
  const Fact *after = getLatticeFor(point, getProgramPointAfter(call));
  if (isExternalCall(call, symbolTables))
    return visitCallControlFlowTransfer(call, CallControlFlowAction::ExternalCallee, *after, before);
  Region *body = getCalledRegion(call, symbolTables);
  if (!body)
    return setToExitState(before);
  visitCallControlFlowTransfer(call, CallControlFlowAction::EnterCallee,
                               *getLatticeFor(point, getProgramPointBefore(&body->front())), before);
}

void DenseBackward::visitCallControlFlowTransfer(CallOpInterface, CallControlFlowAction action,
                                                 const Fact &after, Fact *before) {
  meet(before, after);
  if (action == CallControlFlowAction::ExternalCallee)
    setToExitState(before);
}

} // namespace minir::dataflow
