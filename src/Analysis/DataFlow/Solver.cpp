// The solver's loop, and its points and states.
//
// Any order of visits ends at the same facts, but not equally soon. The solver always takes the waiting point
// that comes first in the text. So a merge is visited after both arms, and a loop settles before the code
// behind it is looked at. Backward analyses wait for all forward ones, and take the last point first.
#include "minir/Analysis/DataFlowFramework.h"

#include "minir/Support/STLExtras.h"

#include <algorithm>
#include <array>
#include <functional>

namespace minir {

// A key of the worklist is a rank and then the number of an analysis. The rank is the point's number, or
// going backward its distance from the greatest rank.
constexpr unsigned kAnalysisBits = 16;
constexpr uint64_t kGreatestRank = UINT64_MAX >> kAnalysisBits;
constexpr unsigned kValuesPerPage = 128;

DataFlowSolver::DataFlowSolver(const DataFlowConfig &config) : config(config) {}
DataFlowSolver::~DataFlowSolver() { eraseAllStates(); }

void DataFlowSolver::adopt(DataFlowAnalysis *analysis, StringRef name) {
  if (analyses.size() >> kAnalysisBits)
    reportFatalError("too many analyses in one solver");
  analysis->nameInSolver = name;
  analysis->numberInSolver = analyses.size();
  analyses.emplace_back(analysis);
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
  while (!worklist.empty()) {
    auto [point, analysis] = takeNextItem();
    ++point->numVisits;
    if (point->numVisits > mostVisits)
      return emitError(point->getLoc())
             << "the facts of '" << analysis->nameInSolver << "' do not settle: they still change here after "
             << mostVisits << " visits. A fact may get worse only a bounded number of times, or must widen";
    if (failed(analysis->visit(point)))
      return failure();
  }
  return success();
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

/// 0 beyond the first 64 analyses, which may therefore wait twice. That costs only time.
static uint64_t getWaitingBit(unsigned analysis) { return analysis < 64 ? uint64_t(1) << analysis : 0; }

void DataFlowSolver::enqueue(WorkItem item) {
  auto [point, analysis] = item;
  uint64_t bit = getWaitingBit(analysis->numberInSolver);
  if (point->waitingAnalyses & bit)
    return;
  point->waitingAnalyses |= bit;
  uint64_t rank = analysis->isBackward() ? kGreatestRank - point->number : point->number;
  worklist.push_back(rank << kAnalysisBits | analysis->numberInSolver);
  std::push_heap(worklist.begin(), worklist.end(), std::greater<>());
}

DataFlowSolver::WorkItem DataFlowSolver::takeNextItem() {
  std::pop_heap(worklist.begin(), worklist.end(), std::greater<>());
  uint64_t key = worklist.pop_back_val(), rank = key >> kAnalysisBits;
  unsigned analysis = key - (rank << kAnalysisBits);
  ProgramPoint *point = points[std::min(rank, kGreatestRank - rank)];
  point->waitingAnalyses &= ~getWaitingBit(analysis);
  return {point, analyses[analysis].get()};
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
