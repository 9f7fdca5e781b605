// The solver's loop, and its points and states.
#include "minir/Analysis/DataFlowFramework.h"

namespace minir {

DataFlowSolver::DataFlowSolver(const DataFlowConfig &config) : config(config) {}
DataFlowSolver::~DataFlowSolver() = default;

LogicalResult DataFlowSolver::initializeAndRun(Operation *top) {
  for (const auto &analysis : analyses)
    if (failed(analysis->initialize(top)))
      return failure();

  // First in, first out, in rounds: what one round enqueues is the next.
  SmallVector<WorkItem, 0> round;
  while (!worklist.empty()) {
    round.clear();
    std::swap(round, worklist);
    for (auto [point, analysis] : round) {
      waiting.erase({point, analysis});
      if (failed(analysis->visit(point)))
        return failure();
    }
  }
  return success();
}

void DataFlowSolver::enqueue(WorkItem item) {
  if (waiting.insert(item).second)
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

void DataFlowSolver::eraseState(LatticeAnchor anchor) {
  for (TypeID kind : stateKinds)
    states.erase({anchor.getAsOpaquePointer(), kind});
}

void DataFlowSolver::eraseAllStates() {
  states.clear();
  points.clear();
  worklist.clear();
  waiting.clear();
}

ProgramPoint *DataFlowSolver::getProgramPoint(Block *block, Block::iterator next) {
  ProgramPoint *&point = points[next.getNode()];
  if (!point)
    point = arena.create<ProgramPoint>(block, next);
  return point;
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
