// The solver's loop, and its points and states.
#include "minir/Analysis/DataFlowFramework.h"

#include "minir/Support/STLExtras.h"

namespace minir {

DataFlowSolver::DataFlowSolver(const DataFlowConfig &config) : config(config) {}
DataFlowSolver::~DataFlowSolver() { eraseAllStates(); }

LogicalResult DataFlowSolver::initializeAndRun(Operation *top) {
  for (const auto &analysis : analyses)
    if (failed(analysis->initialize(top)))
      return failure();

  // No test can be sure that facts will never settle, so each point has a budget far above what real
  // analyses need. A fact such as a set of ops may change once for each op.
  constexpr size_t kBaseVisits = 100'000, kVisitsPerOp = 10;
  size_t mostVisits = kBaseVisits;
  top->walk([&](Operation *) { mostVisits += kVisitsPerOp; });

  // First in, first out, in rounds: what one round enqueues is the next.
  SmallVector<WorkItem, 0> round;
  while (!worklist.empty()) {
    round.clear();
    std::swap(round, worklist);
    for (auto [point, analysis] : round) {
      point->waitingAnalyses &= ~getBit(analysis);
      ++point->numVisits;
      if (point->numVisits > mostVisits)
        return reportUnsettled(point, round);
      if (failed(analysis->visit(point)))
        return failure();
    }
  }
  return success();
}

/// Names the analyses that still have work in the last round.
LogicalResult DataFlowSolver::reportUnsettled(ProgramPoint *point, ArrayRef<WorkItem> round) const {
  InFlightDiagnostic error = emitError(point->getLoc()) << "the facts of ";
  const char *separator = "";
  for (size_t i = 0; i < analyses.size(); ++i) {
    if (none_of(round, [&](WorkItem item) { return item.second == analyses[i].get(); }))
      continue;
    error << separator << "'" << analysisNames[i] << "'";
    separator = " and ";
  }
  return error << " do not settle: they still change here after " << point->numVisits - 1
               << " visits. A fact may get worse only a bounded number of times";
}

/// 0 beyond the first 64 analyses, which may therefore wait twice. That costs only time.
uint64_t DataFlowSolver::getBit(DataFlowAnalysis *analysis) const {
  uint64_t bit = 1;
  for (size_t i = 0; i < analyses.size() && analyses[i].get() != analysis; ++i)
    bit <<= 1;
  return bit;
}

void DataFlowSolver::enqueue(WorkItem item) {
  auto [point, analysis] = item;
  uint64_t bit = getBit(analysis);
  if (point->waitingAnalyses & bit)
    return;
  point->waitingAnalyses |= bit;
  worklist.push_back(item);
}

void DataFlowSolver::propagateIfChanged(AnalysisState *state, ChangeResult changed) {
  if (changed == ChangeResult::Change)
    state->onUpdate(this);
}

void AnalysisState::onUpdate(DataFlowSolver *solver) const {
  for (DataFlowSolver::WorkItem item : dependents)
    solver->enqueue(item);
}

AnalysisState *DataFlowSolver::getFirstState(LatticeAnchor anchor) const {
  auto *point = dyn_cast<ProgramPoint *>(anchor);
  return point ? point->firstState : firstStates.lookup(anchor.getAsOpaquePointer());
}

AnalysisState *&DataFlowSolver::getOrAddFirstState(LatticeAnchor anchor) {
  auto *point = dyn_cast<ProgramPoint *>(anchor);
  return point ? point->firstState : firstStates[anchor.getAsOpaquePointer()];
}

void DataFlowSolver::adopt(AnalysisState *state, TypeID kind, AnalysisState *&first) {
  state->kind = kind;
  state->nextOfAnchor = first;
  first = state;
  states.push_back(state);
}

void DataFlowSolver::eraseState(LatticeAnchor anchor) { getOrAddFirstState(anchor) = nullptr; }

void DataFlowSolver::eraseAllStates() {
  for (AnalysisState *state : states) {
    if (auto *point = dyn_cast<ProgramPoint *>(state->anchor))
      point->firstState = nullptr;
    state->~AnalysisState();
  }
  for (auto [point, analysis] : worklist)
    point->waitingAnalyses = 0;
  states.clear();
  firstStates.clear();
  points.clear();
  lastBlockStart = nullptr;
  worklist.clear();
}

ProgramPoint *DataFlowSolver::getProgramPoint(Block *block, Block::iterator next) {
  ProgramPoint *&point = points[next.getNode()];
  if (!point)
    point = arena.create<ProgramPoint>(block, next);
  return point;
}

ProgramPoint *DataFlowSolver::getProgramPointBefore(Block *block) {
  if (!lastBlockStart || lastBlockStart->getPoint() != block->begin())
    lastBlockStart = getProgramPoint(block, block->begin());
  return lastBlockStart;
}

ProgramPoint *DataFlowSolver::getProgramPointBefore(Operation *op) {
  if (op->getBlock())
    return getProgramPoint(op->getBlock(), op->getIterator());
  ProgramPoint *&point = points[op];
  if (!point)
    point = arena.create<ProgramPoint>(op);
  return point;
}

ProgramPoint *DataFlowSolver::getProgramPointAfter(Operation *op) {
  return op->getBlock() ? getProgramPoint(op->getBlock(), ++op->getIterator()) : getProgramPointBefore(op);
}

Location ProgramPoint::getLoc() const {
  return (isBlockStart() ? block->getParentOp() : getPrevOp())->getLoc();
}

void ProgramPoint::print(raw_ostream &os) const {
  if (isBlockStart())
    os << "<at the start of a block of " << block->getParentOp()->getName() << '>';
  else
    os << "<after " << getPrevOp()->getName() << '>';
}

const void *LatticeAnchor::getAsOpaquePointer() const {
  auto [value, point, generic] = parts;
  if (value)
    return value.getAsOpaquePointer();
  return point ? static_cast<const void *>(point) : generic;
}

Location LatticeAnchor::getLoc() const {
  auto [value, point, generic] = parts;
  if (value)
    return value.getLoc();
  return point ? point->getLoc() : generic->getLoc();
}

void LatticeAnchor::print(raw_ostream &os) const {
  auto [value, point, generic] = parts;
  if (value)
    os << value;
  else if (point)
    point->print(os);
  else
    generic->print(os);
}

void AnalysisState::dump() const { errs() << *this << '\n'; }

raw_ostream &operator<<(raw_ostream &os, const AnalysisState &state) {
  state.print(os);
  return os;
}

raw_ostream &operator<<(raw_ostream &os, const ProgramPoint &point) {
  point.print(os);
  return os;
}

} // namespace minir
