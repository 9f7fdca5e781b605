// Takes the facts of a sparse analysis through branches, regions and calls.
//
// Each edge of the control flow has values that are sent, operands of some op, and values that receive them.
// The sending op is in charge of its edges, in both directions. So a block with a thousand predecessors costs
// a thousand small visits, not a thousand looks at them all.
#include "minir/Analysis/DataFlow/SparseAnalysis.h"

#include "minir/Support/BitVector.h"
#include "minir/Support/STLExtras.h"

namespace minir::dataflow {
using Forward = AbstractSparseForwardDataFlowAnalysis;
using Backward = AbstractSparseBackwardDataFlowAnalysis;

void AbstractSparseLattice::onUpdate(DataFlowSolver *solver) const {
  AnalysisState::onUpdate(solver);
  for (DataFlowAnalysis *analysis : subscribers)
    for (Operation *user : getAnchor().getUsers())
      solver->enqueue({solver->getProgramPointAfter(user), analysis});
}

SmallVector<AbstractSparseLattice *> AbstractSparseAnalysis::getLatticeElements(ValueRange values) {
  SmallVector<AbstractSparseLattice *> lattices;
  for (Value value : values)
    lattices.push_back(getLatticeElement(value));
  return lattices;
}

const AbstractSparseLattice *AbstractSparseAnalysis::getLatticeElementFor(ProgramPoint *point, Value value) {
  AbstractSparseLattice *lattice = getLatticeElement(value);
  addDependency(lattice, point);
  return lattice;
}

// Forward.

LogicalResult Forward::initialize(Operation *top) {
  firstCalls.clear();
  // Whatever is defined outside is unknown.
  if (!top->hasTrait<IsIsolatedFromAbove>())
    top->walk([&](Operation *op) {
      for (Value operand : op->getOperands())
        if (!top->isAncestor(operand.getParentRegion()->getParentOp()))
          giveUpOn(operand);
    });
  for (Region &region : top->getRegions())
    if (!region.empty())
      giveUpOn(region.getArguments());
  return AbstractSparseAnalysis::initialize(top);
}

LogicalResult Forward::visit(ProgramPoint *point) {
  if (!isLive(point->getBlock()))
    return success();
  if (point->isBlockEnd())
    visitFunctionExit(point->getBlock(), point);
  if (point->isBlockStart()) {
    if (point->getBlock()->isEntryBlock())
      visitEntryBlock(point->getBlock(), point);
    return success();
  }

  Operation *op = point->getPrevOp();
  if (op->hasSuccessors())
    visitBranch(op, point);
  else if (isa<RegionBranchTerminatorOpInterface>(op))
    visitRegionExit(op, point);

  if (auto branch = dyn_cast<RegionBranchOpInterface>(op))
    visitRegionBranch(branch, point);
  else if (auto call = dyn_cast<CallOpInterface>(op))
    visitCall(call, point);
  else if (op->getNumResults() != 0)
    return visitOperationImpl(op, readOperands(op->getOperands()), getLatticeElements(op->getResults()));
  return success();
}

void Forward::visitEntryBlock(Block *block, ProgramPoint *point) {
  Operation *parent = block->getParentOp();
  Region *region = block->getParent();
  if (isBodyOfCallable(region)) {
    if (hasUnknownCallers(parent, point))
      giveUpOn(block->getArguments());
  } else if (isa<RegionBranchOpInterface>(parent)) {
    visitReceivers(parent, region, block->getArguments(), point);
  } else {
    visitNonControlFlowArgumentsImpl(parent, region, getLatticeElements(block->getArguments()), 0);
  }
}

void Forward::visitBranch(Operation *op, ProgramPoint *point) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  for (unsigned i = 0; i < op->getNumSuccessors(); ++i) {
    Block *successor = op->getSuccessor(i);
    if (!isLiveEdge(op->getBlock(), successor, point))
      continue;
    if (branch)
      forward(OperandRange(branch.getSuccessorOperands(i)), successor->getArguments(), point);
    else
      giveUpOn(successor->getArguments());
  }
}

void Forward::visitRegionBranch(RegionBranchOpInterface op, ProgramPoint *point) {
  for (RegionSuccessor to :
       getOrCreateFor<RegionSuccessorState>(point, getProgramPointBefore(op))->getSuccessors())
    forward(op.getEntrySuccessorOperands(to), to.getSuccessorInputs(), point);
  visitReceivers(op, nullptr, op->getResults(), point);
}

void Forward::visitRegionExit(Operation *terminator, ProgramPoint *point) {
  for (RegionSuccessor to : getOrCreateFor<RegionSuccessorState>(point, point)->getSuccessors())
    forward(RegionBranchTerminatorOpInterface(terminator).getSuccessorOperands(to), to.getSuccessorInputs(),
            point);
}

/// Sees to those arguments of `region`, or with a null one those results of `parent`, that no known edge
/// feeds.
void Forward::visitReceivers(Operation *parent, Region *region, ValueRange receivers, ProgramPoint *point) {
  const PredecessorState *predecessors = getPredecessors(point, point);
  if (!predecessors->allPredecessorsKnown())
    return giveUpOn(receivers);
  for (Operation *sender : predecessors->getKnownPredecessors()) {
    ValueRange inputs = predecessors->getSuccessorInputs(sender);
    if (inputs.size() == receivers.size())
      continue;
    unsigned first = inputs.empty() ? 0 : find(receivers, inputs.front()) - receivers.begin();
    RegionSuccessor successor =
        region ? RegionSuccessor(region, region->getArguments().slice(first, inputs.size()))
               : RegionSuccessor(parent->getResults().slice(first, inputs.size()));
    visitNonControlFlowArgumentsImpl(parent, successor, getLatticeElements(receivers), first);
  }
}

/// All calls of a function get the same facts. So its returns send them to the first call alone, and the
/// others copy that: returns plus calls is the work, not their product.
void Forward::visitCall(CallOpInterface call, ProgramPoint *point) {
  Region *body = getCalledRegion(call, symbolTables);
  if (!body)
    return visitExternalCallImpl(call, readOperands(call->getOperands()),
                                 getLatticeElements(call->getResults()));
  forward(call.getArgOperands(), body->getArguments(), point);
  auto [first, isNew] = firstCalls.try_emplace(body, call);
  if (isNew) {
    for (Block &block : *body)
      getSolver().enqueue({getProgramPointAfter(&block), this});
  } else if (first->second != call) {
    forward(first->second->getResults(), call->getResults(), point);
  }
}

/// Does nothing unless the block leaves a function that has a live call.
void Forward::visitFunctionExit(Block *block, ProgramPoint *point) {
  Operation *call = firstCalls.lookup(block->getParent());
  Operation *last = block->empty() ? nullptr : &block->back();
  if (!call || (last && last->hasSuccessors()))
    return;
  if (last && last->hasTrait<ReturnLike>())
    forward(last->getOperands(), call->getResults(), point);
  else
    giveUpOn(call->getResults());
}

SmallVector<AbstractSparseLattice *> Forward::readOperands(ValueRange operands) {
  SmallVector<AbstractSparseLattice *> lattices = getLatticeElements(operands);
  for (AbstractSparseLattice *lattice : lattices)
    lattice->useDefSubscribe(this);
  return lattices;
}

void Forward::forward(ValueRange sent, ValueRange received, ProgramPoint *point) {
  if (sent.size() != received.size())
    return giveUpOn(received);
  for (auto [from, to] : zip(sent, received))
    join(getLatticeElement(to), *getLatticeElementFor(point, from));
}

void Forward::giveUpOn(ValueRange values) {
  for (Value value : values)
    setToEntryStateImpl(getLatticeElement(value));
}

// Backward.

LogicalResult Backward::initialize(Operation *top) {
  calls.clear();
  returns.clear();
  return AbstractSparseAnalysis::initialize(top);
}

LogicalResult Backward::visit(ProgramPoint *point) {
  if (point->isBlockStart() || !isLive(point->getBlock()))
    return success();
  Operation *op = point->getPrevOp();
  if (std::optional<SmallVector<Edge>> edges = getBranchEdges(op)) {
    for (OpOperand *operand : pullBack(op, *edges, point))
      visitBranchOperand(*operand);
  } else if (auto call = dyn_cast<CallOpInterface>(op)) {
    visitCall(call, point);
  } else if (op->hasTrait<ReturnLike>() && isa<CallableOpInterface>(op->getParentOp())) {
    visitReturn(op, point);
  } else {
    return visitOperationImpl(op, getLatticeElements(op->getOperands()), readResults(op, point));
  }
  return success();
}

/// Nothing if the op is no branch between blocks or regions.
std::optional<SmallVector<Backward::Edge>> Backward::getBranchEdges(Operation *op) {
  SmallVector<Edge> edges;
  SmallVector<RegionSuccessor> successors;
  SmallVector<Attribute> noConstants(op->getNumOperands());
  auto terminator = dyn_cast<RegionBranchTerminatorOpInterface>(op);
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (unsigned i = 0; i < op->getNumSuccessors(); ++i)
      edges.emplace_back(branch.getSuccessorOperands(i), op->getSuccessor(i)->getArguments());
  } else if (auto parent = dyn_cast<RegionBranchOpInterface>(op)) {
    parent.getEntrySuccessorRegions(noConstants, successors);
    for (RegionSuccessor to : successors)
      edges.emplace_back(parent.getEntrySuccessorOperands(to), to.getSuccessorInputs());
  } else if (terminator && isa<RegionBranchOpInterface>(op->getParentOp())) {
    terminator.getSuccessorRegions(noConstants, successors);
    for (RegionSuccessor to : successors)
      edges.emplace_back(terminator.getSuccessorOperands(to), to.getSuccessorInputs());
  } else {
    return std::nullopt;
  }
  return edges;
}

void Backward::visitCall(CallOpInterface call, ProgramPoint *point) {
  Region *body = getCalledRegion(call, symbolTables);
  if (!body)
    return visitExternalCallImpl(call, getLatticeElements(call->getOperands()), readResults(call, point));
  for (OpOperand *operand : pullBack(call, Edge(call.getArgOperands(), body->getArguments()), point))
    visitCallOperand(*operand);
  calls[body].insert(call);
  readResults(call, point); // Also while no return is known.
  for (Operation *op : returns[body])
    pullBack(op, Edge(op->getOperands(), call->getResults()), point);
}

/// A new return catches up with the calls so far. From then on the calls see to it.
void Backward::visitReturn(Operation *op, ProgramPoint *point) {
  Region *body = op->getParentRegion();
  if (returns[body].insert(op))
    for (Operation *call : calls[body])
      pullBack(op, Edge(op->getOperands(), call->getResults()), getProgramPointAfter(call));
  if (hasUnknownCallers(op->getParentOp(), point))
    for (Value operand : op->getOperands())
      setToExitStateImpl(getLatticeElement(operand));
}

/// Meets the facts of the receivers into those of the operands. Returns the operands that are on no edge.
SmallVector<OpOperand *> Backward::pullBack(Operation *op, ArrayRef<Edge> edges, ProgramPoint *point) {
  BitVector isSent(op->getNumOperands());
  for (auto [sent, received] : edges) {
    for (size_t i = 0; i < sent.size() && i < received.size(); ++i) {
      meet(getLatticeElement(sent[i]), *getLatticeElementFor(point, received[i]));
      isSent.set(sent.getBeginOperandIndex() + i);
    }
  }
  SmallVector<OpOperand *> others;
  for (OpOperand &operand : op->getOpOperands())
    if (!isSent[operand.getOperandNumber()])
      others.push_back(&operand);
  return others;
}

SmallVector<AbstractSparseLattice *> Backward::readResults(Operation *op, ProgramPoint *point) {
  SmallVector<AbstractSparseLattice *> lattices = getLatticeElements(op->getResults());
  for (AbstractSparseLattice *lattice : lattices)
    addDependency(lattice, point);
  return lattices;
}

} // namespace minir::dataflow
