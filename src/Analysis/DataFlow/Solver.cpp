// The solver's loop, and its points and states.
//
// Any order of visits ends at the same facts, but not equally soon. The solver always takes the waiting point
// that comes first in the text. So a merge is visited after both arms, and a loop settles before the code
// behind it is looked at. Backward analyses wait for all forward ones, and take the last point first.
#include "minir/Analysis/DataFlowFramework.h"

#include "Analysis/DataFlow/NumberQueue.h"
#include "minir/Support/STLExtras.h"

#include <array>

namespace minir {

constexpr unsigned kValuesPerPage = 128;

DataFlowSolver::DataFlowSolver(const DataFlowConfig &config) : config(config) {}
DataFlowSolver::~DataFlowSolver() { eraseAllStates(); }

void DataFlowSolver::adopt(DataFlowAnalysis *analysis, StringRef name) {
  analysis->nameInSolver = name;
  analysis->numberInSolver = analyses.size();
  analyses.emplace_back(analysis);
  worklists.emplace_back(analysis->isBackward());
}

LogicalResult DataFlowSolver::initializeAndRun(Operation *top) {
  makePointsInOrder(top);
  for (const auto &analysis : analyses)
    if (failed(analysis->initialize(top)))
      return failure();

  // No test can be sure that facts will never settle, so each point has a budget far above what real
  // analyses need. A fact such as a set of ops may change once for each op.
  constexpr size_t kBaseVisits = 100'000, kVisitsPerPoint = 10;
  size_t mostVisits = kBaseVisits + kVisitsPerPoint * points.size();
  while (true) {
    auto [point, analysis] = takeNextItem();
    if (!point)
      return success();
    ++point->numVisits;
    if (point->numVisits > mostVisits)
      return emitError(point->getLoc())
             << "the facts of '" << analysis->nameInSolver << "' do not settle: they still change here after "
             << mostVisits << " visits. A fact may get worse only a bounded number of times, or must widen";
    if (failed(analysis->visit(point)))
      return failure();
  }
}

void DataFlowSolver::makePointsInOrder(Operation *op) {
  for (Block &block : op->getBlocks()) {
    getProgramPointBefore(&block);
    for (Operation &inner : block) {
      makePointsInOrder(&inner);
      getProgramPointAfter(&inner);
    }
  }
}

void DataFlowSolver::enqueue(WorkItem item) {
  auto [point, analysis] = item;
  worklists[analysis->numberInSolver].insert(point->number);
}

/// Of two analyses that wait at the same point, the one that was loaded first.
DataFlowSolver::WorkItem DataFlowSolver::takeNextItem() {
  detail::NumberQueue *first = nullptr;
  for (detail::NumberQueue &worklist : worklists)
    if (!worklist.empty() && (!first || worklist.getRankOfFront() < first->getRankOfFront()))
      first = &worklist;
  if (!first)
    return {};
  return {points[first->pop()], analyses[first - worklists.begin()].get()};
}

void DataFlowSolver::propagateIfChanged(AnalysisState *state, ChangeResult changed) {
  if (changed == ChangeResult::Change)
    state->onUpdate(this);
}

void AnalysisState::onUpdate(DataFlowSolver *solver) const {
  for (DataFlowSolver::WorkItem item : dependents)
    solver->enqueue(item);
}

/// The id of a value that has died may belong to another by now, so an entry names its owner.
DataFlowSolver::ValueEntry *DataFlowSolver::findEntry(Value value) const {
  size_t page = value.getId() / kValuesPerPage;
  if (page >= valuePages.size() || !valuePages[page])
    return nullptr;
  ValueEntry &entry = valuePages[page][value.getId() % kValuesPerPage];
  return entry.owner == value ? &entry : nullptr;
}

DataFlowSolver::ValueEntry &DataFlowSolver::getOrAddEntry(Value value) {
  if (ValueEntry *known = findEntry(value))
    return *known;
  size_t page = value.getId() / kValuesPerPage;
  if (page >= valuePages.size())
    valuePages.resize(page + 1);
  if (!valuePages[page])
    valuePages[page] = arena.create<std::array<ValueEntry, kValuesPerPage>>()->data();
  return valuePages[page][value.getId() % kValuesPerPage] = {value};
}

AnalysisState *DataFlowSolver::getFirstState(LatticeAnchor anchor) const {
  if (auto value = dyn_cast<Value>(anchor)) {
    ValueEntry *entry = findEntry(value);
    return entry ? entry->firstState : nullptr;
  }
  auto *point = dyn_cast<ProgramPoint *>(anchor);
  return point ? point->firstState : firstStatesOfAnchors.lookup(dyn_cast<GenericLatticeAnchor *>(anchor));
}

AnalysisState *&DataFlowSolver::getOrAddFirstState(LatticeAnchor anchor) {
  if (auto value = dyn_cast<Value>(anchor))
    return getOrAddEntry(value).firstState;
  auto *point = dyn_cast<ProgramPoint *>(anchor);
  return point ? point->firstState : firstStatesOfAnchors[dyn_cast<GenericLatticeAnchor *>(anchor)];
}

void DataFlowSolver::adopt(AnalysisState *state, TypeID kind, AnalysisState *&first) {
  state->kind = kind;
  state->nextOfAnchor = first;
  first = state;
  states.push_back(state);
}

void DataFlowSolver::eraseState(LatticeAnchor anchor) { getOrAddFirstState(anchor) = nullptr; }

void DataFlowSolver::eraseAllStates() {
  for (AnalysisState *state : states)
    state->~AnalysisState();
  for (ProgramPoint *point : points)
    point->firstState = nullptr;
  states.clear();
  points.clear();
  valuePages.clear();
  firstStatesOfAnchors.clear();
  otherPoints.clear();
  lastBlockStart = nullptr;
  for (detail::NumberQueue &worklist : worklists)
    worklist.clear();
}

ProgramPoint *DataFlowSolver::number(ProgramPoint *point) {
  point->number = points.size();
  points.push_back(point);
  return point;
}

ProgramPoint *DataFlowSolver::getProgramPoint(Block *block, Block::iterator next) {
  bool hasResult = next != block->end() && next->getNumResults() != 0;
  ProgramPoint *&point =
      hasResult ? getOrAddEntry(next->getResult(0)).pointBefore : otherPoints[next.getNode()];
  if (!point)
    point = number(arena.create<ProgramPoint>(block, next));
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
  ProgramPoint *&point = otherPoints[op];
  if (!point)
    point = number(arena.create<ProgramPoint>(op));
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
