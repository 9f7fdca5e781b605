// Marks blocks and edges live, starting from the top, and notes who leads to each call and region.
#include "minir/Analysis/DataFlow/DeadCodeAnalysis.h"

#include "minir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "minir/Support/STLExtras.h"

namespace minir::dataflow {
namespace {

/// The live returns of a function, anchored after it. Each of its calls shares them.
struct ReturnState : PredecessorState {
  using PredecessorState::PredecessorState;
};

} // namespace

// The states.

static ChangeResult changeIf(bool condition) {
  return condition ? ChangeResult::Change : ChangeResult::NoChange;
}

static void enqueueBlock(DataFlowSolver &solver, DataFlowAnalysis *analysis, Block *block) {
  solver.enqueue({solver.getProgramPointBefore(block), analysis});
  for (Operation &op : *block)
    solver.enqueue({solver.getProgramPointAfter(&op), analysis});
}

ChangeResult Executable::setToLive() { return changeIf(!std::exchange(live, true)); }

void Executable::onUpdate(DataFlowSolver *solver) const {
  AnalysisState::onUpdate(solver);
  if (auto *point = dyn_cast<ProgramPoint *>(anchor))
    for (DataFlowAnalysis *analysis : subscribers)
      enqueueBlock(*solver, analysis, point->getBlock());
}

ChangeResult PredecessorState::setHasUnknownPredecessors() {
  return changeIf(std::exchange(allKnown, false));
}

ChangeResult PredecessorState::join(Operation *predecessor, ValueRange successorInputs) {
  if (!successorInputs.empty())
    inputs[predecessor] = successorInputs;
  return changeIf(known.insert(predecessor));
}

ChangeResult PredecessorState::share(PredecessorState *other) {
  bool isNew = shared != other;
  shared = other;
  return changeIf(isNew);
}

void PredecessorState::addDependency(ProgramPoint *point, DataFlowAnalysis *analysis) {
  if (shared)
    shared->addDependency(point, analysis);
  else
    AnalysisState::addDependency(point, analysis);
}

void PredecessorState::print(raw_ostream &os) const {
  os << (allPredecessorsKnown() ? "(all) " : "") << "predecessors:\n";
  for (Operation *op : getKnownPredecessors())
    os << "  " << *op << '\n';
}

ChangeResult RegionSuccessorState::join(RegionSuccessor successor) {
  bool isNew = regions.insert(successor.getSuccessor());
  if (isNew)
    successors.push_back(successor);
  return changeIf(isNew);
}

void subscribeToLiveBlocks(DataFlowSolver &solver, DataFlowAnalysis *analysis, Operation *top) {
  top->walk<WalkOrder::PreOrder>([&](Block *block) {
    auto *state = solver.getOrCreateState<Executable>(solver.getProgramPointBefore(block));
    state->blockContentSubscribe(analysis);
    if (state->isLive())
      enqueueBlock(solver, analysis, block);
  });
}

Region *findCalledRegion(CallOpInterface call, Operation *scope, SymbolTableCollection &symbolTables) {
  auto callee = dyn_cast<CallableOpInterface>(call.resolveCallableInTable(&symbolTables));
  if (!callee || !isa<SymbolOpInterface>(callee) || !scope->isAncestor(callee))
    return nullptr;
  Region *region = callee.getCallableRegion();
  return region && !region->empty() ? region : nullptr;
}

// What is known at the start: the top runs, and so does each function that others can reach.

LogicalResult DeadCodeAnalysis::initialize(Operation *top) {
  scope = top;
  subscribeToLiveBlocks(getSolver(), this, top);
  markEntryBlocksLive(top);
  markUnknownPredecessors(getProgramPointAfter(top));
  findUnknownCallers(top, /*areAllUsersInSight=*/!top->getBlock());

  // A call inside an unknown op may mean any function of its name.
  auto stopAtUnknownTable = [](Operation *op) {
    return WalkResult(failure(detail::mightBeUnknownSymbolTable(op)));
  };
  if (top->walk(stopAtUnknownTable).wasInterrupted())
    top->walk([&](CallableOpInterface op) { markUnknownPredecessors(getProgramPointAfter(op)); });
  return success();
}

void DeadCodeAnalysis::findUnknownCallers(Operation *op, bool areAllUsersInSight) {
  auto isNamed = [](Operation *op) { return isa<SymbolOpInterface>(op) && SymbolTable::getSymbolName(op); };
  // The nested symbols of a table that outsiders cannot name are hidden from them as well.
  areAllUsersInSight |= !isNamed(op) || SymbolOpInterface(op).isPrivate();
  for (Block &block : op->getBlocks()) {
    for (Operation &inner : block) {
      SymbolOpInterface symbol(&inner);
      if (isa<CallableOpInterface>(inner) &&
          (!isNamed(&inner) || symbol.isPublic() || (symbol.isNested() && !areAllUsersInSight)))
        markUnknownPredecessors(getProgramPointAfter(&inner));
      markEscapingCallables(&inner);
      if (inner.getNumRegions() != 0)
        findUnknownCallers(&inner, areAllUsersInSight);
    }
  }
}

/// A function that is named other than as a callee, as by func.constant, may be called from anywhere.
void DeadCodeAnalysis::markEscapingCallables(Operation *user) {
  auto isOnlyCalled = [&](SymbolRefAttr reference) {
    auto call = dyn_cast<CallOpInterface>(user);
    auto mentions = [&](NamedAttribute attr) {
      return attr.getValue()
          .walk([&](SymbolRefAttr other) { return WalkResult(failure(other == reference)); })
          .wasInterrupted();
    };
    return call && dyn_cast<SymbolRefAttr>(call.getCallableForCallee()) == reference &&
           count_if(user->getAttrs(), mentions) == 1;
  };
  detail::forEachSymbolRef(user, [&](SymbolRefAttr reference) {
    Operation *symbol = symbolTables.lookupNearestSymbolFrom(user->getParentOp(), reference);
    if (isa<CallableOpInterface>(symbol) && !isOnlyCalled(reference))
      markUnknownPredecessors(getProgramPointAfter(symbol));
  });
}

// The rules.

LogicalResult DeadCodeAnalysis::visit(ProgramPoint *point) {
  Block *block = point->getBlock();
  if (!point->isBlockStart()) {
    Operation *op = point->getPrevOp();
    if (auto call = dyn_cast<CallOpInterface>(op))
      visitCall(call);
    if (op->getNumRegions() != 0)
      visitOpWithRegions(op);
    if (op->hasSuccessors())
      visitBranch(op);
  }
  if (point->isBlockEnd() && (block->empty() || !block->back().hasSuccessors()))
    visitRegionExit(block);
  return success();
}

void DeadCodeAnalysis::visitBranch(Operation *op) {
  Block *chosen = nullptr;
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    std::optional<SmallVector<Attribute>> constants = getConstantOperands(op);
    if (!constants)
      return;
    chosen = branch.getSuccessorForOperands(*constants);
  }
  for (Block *successor : op->getSuccessors()) {
    if (chosen && successor != chosen)
      continue;
    markLive(getLatticeAnchor<CFGEdge>(op->getBlock(), successor));
    markLive(getProgramPointBefore(successor));
  }
}

void DeadCodeAnalysis::visitCall(CallOpInterface call) {
  ProgramPoint *afterCall = getProgramPointAfter(call);
  Region *body = findCalledRegion(call, scope, symbolTables);
  if (!body)
    return markUnknownPredecessors(afterCall);

  ProgramPoint *afterCallee = getProgramPointAfter(body->getParentOp());
  auto *callers = getOrCreate<PredecessorState>(afterCallee);
  propagateIfChanged(callers, callers->join(call));
  markEntryBlocksLive(body->getParentOp());

  auto *predecessors = getOrCreate<PredecessorState>(afterCall);
  propagateIfChanged(predecessors, predecessors->share(getOrCreate<ReturnState>(afterCallee)));
}

void DeadCodeAnalysis::visitOpWithRegions(Operation *op) {
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op)) {
    SmallVector<RegionSuccessor> successors;
    if (std::optional<SmallVector<Attribute>> constants = getConstantOperands(op))
      branch.getEntrySuccessorRegions(*constants, successors);
    auto *live = getOrCreate<RegionSuccessorState>(getProgramPointBefore(op));
    for (RegionSuccessor successor : successors) {
      markRegionEdge(op, op, successor);
      propagateIfChanged(live, live->join(successor));
    }
  } else if (!isa<CallableOpInterface>(op) ||
             !getOrCreate<PredecessorState>(getProgramPointAfter(op))->allPredecessorsKnown()) {
    markEntryBlocksLive(op);
  }
}

void DeadCodeAnalysis::visitRegionExit(Block *block) {
  Operation *parent = block->getParentOp(), *last = block->empty() ? nullptr : &block->back();
  if (auto branch = dyn_cast<RegionBranchOpInterface>(parent)) {
    SmallVector<RegionSuccessor> successors;
    auto terminator = dyn_cast<RegionBranchTerminatorOpInterface>(last);
    if (!terminator)
      branch.getSuccessorRegions(block->getParent(), successors);
    else if (std::optional<SmallVector<Attribute>> constants = getConstantOperands(terminator))
      terminator.getSuccessorRegions(*constants, successors);
    auto *live = getOrCreate<RegionSuccessorState>(getProgramPointAfter(block));
    for (RegionSuccessor successor : successors) {
      markRegionEdge(parent, terminator, successor);
      if (terminator)
        propagateIfChanged(live, live->join(successor));
    }
  } else if (isa<CallableOpInterface>(parent)) {
    auto *returns = getOrCreate<ReturnState>(getProgramPointAfter(parent));
    bool isReturn = last && last->hasTrait<ReturnLike>();
    propagateIfChanged(returns, isReturn ? returns->join(last) : returns->setHasUnknownPredecessors());
  }
}

// Small steps.

std::optional<SmallVector<Attribute>> DeadCodeAnalysis::getConstantOperands(Operation *op) {
  SmallVector<Attribute> constants;
  bool areAllReached = true;
  for (Value operand : op->getOperands()) {
    ConstantValue fact =
        getOrCreateFor<Lattice<ConstantValue>>(getProgramPointAfter(op), operand)->getValue();
    areAllReached &= !fact.isUninitialized();
    constants.push_back(fact.getConstantValue());
  }
  return areAllReached ? std::optional(constants) : std::nullopt;
}

void DeadCodeAnalysis::markLive(LatticeAnchor blockOrEdge) {
  auto *state = getOrCreate<Executable>(blockOrEdge);
  propagateIfChanged(state, state->setToLive());
}

void DeadCodeAnalysis::markEntryBlocksLive(Operation *op) {
  for (Region &region : op->getRegions())
    if (!region.empty())
      markLive(getProgramPointBefore(&region.front()));
}

void DeadCodeAnalysis::markUnknownPredecessors(ProgramPoint *point) {
  auto *state = getOrCreate<PredecessorState>(point);
  propagateIfChanged(state, state->setHasUnknownPredecessors());
}

void DeadCodeAnalysis::markRegionEdge(Operation *parent, Operation *sender, RegionSuccessor successor) {
  Region *region = successor.getSuccessor();
  if (region && region->empty())
    return;
  ProgramPoint *target = region ? getProgramPointBefore(&region->front()) : getProgramPointAfter(parent);
  if (region)
    markLive(target);
  auto *predecessors = getOrCreate<PredecessorState>(target);
  propagateIfChanged(predecessors, sender ? predecessors->join(sender, successor.getSuccessorInputs())
                                          : predecessors->setHasUnknownPredecessors());
}

} // namespace minir::dataflow
