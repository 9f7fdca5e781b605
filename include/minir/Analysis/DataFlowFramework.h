// Dataflow analysis: facts about a program, improved step by step until no step changes any.
//
// There are three parts. A *state* is one fact, such as "%x is 7" or "this block may run", and hangs on an
// *anchor*: a value, a point between two ops, or a thing of your own. An *analysis* visits one point at a
// time, reads some states and updates others. The *solver* holds them all and keeps a worklist: when a state
// changes, whoever has read it is visited again.
//
//   DataFlowSolver solver;
//   dataflow::loadBaselineAnalyses(solver);
//   solver.load<MyAnalysis>();
//   if (succeeded(solver.initializeAndRun(module)))
//     const MyState *fact = solver.lookupState<MyState>(value);
//
// A state starts out at its most hopeful and may only get worse, a bounded number of times. That is why the
// solver stops; an analysis that breaks this rule is named in an error. Most analyses derive from a class of
// DataFlow/SparseAnalysis.h or DenseAnalysis.h; examples/analysis.cpp is one.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/SetVector.h"

#include <memory>

namespace minir {

class AnalysisState;
class DataFlowAnalysis;
class DataFlowSolver;
namespace detail {
class NumberQueue;
}

/// What an update of a state returns, for propagateIfChanged.
enum class [[nodiscard]] ChangeResult{NoChange, Change};
inline ChangeResult operator|(ChangeResult a, ChangeResult b) { return a == ChangeResult::Change ? a : b; }
inline ChangeResult operator&(ChangeResult a, ChangeResult b) { return a == ChangeResult::Change ? b : a; }
inline ChangeResult &operator|=(ChangeResult &a, ChangeResult b) { return a = a | b; }

/// A gap in a block: after one op is the same point as before the next. Around an op in no block there is
/// just one point. The solver makes them, one for each gap.
class ProgramPoint {
public:
  ProgramPoint(Block *block, Block::iterator next) : block(block), next(next) {}
  explicit ProgramPoint(Operation *detached) : detached(detached) {}

  Block *getBlock() const { return block; }
  Block::iterator getPoint() const { return next; }
  Operation *getOperation() const { return detached; }
  bool isBlockStart() const { return block && next == block->begin(); }
  bool isBlockEnd() const { return block && next == block->end(); }
  Operation *getNextOp() const { return block ? &*next : detached; }
  Operation *getPrevOp() const { return block ? &*--Block::iterator(next) : detached; }
  Location getLoc() const;
  void print(raw_ostream &os) const;

private:
  Block *block = nullptr;
  Block::iterator next;
  Operation *detached = nullptr;

  // What the solver knows of the point.
  friend class DataFlowSolver;
  uint32_t number = 0; ///< In the order of the text.
  uint32_t numVisits = 0;
  AnalysisState *firstState = nullptr;
};

/// An anchor that is neither a value nor a point. Derive from GenericLatticeAnchorBase.
class GenericLatticeAnchor {
public:
  virtual ~GenericLatticeAnchor() = default;
  TypeID getTypeID() const { return id; }
  virtual Location getLoc() const = 0;
  virtual void print(raw_ostream &os) const = 0;

protected:
  explicit GenericLatticeAnchor(TypeID id) : id(id) {}

private:
  TypeID id;
};

/// The solver keeps one `Concrete` for each `Key`.
template <class Concrete, class Key> class GenericLatticeAnchorBase : public GenericLatticeAnchor {
public:
  using Base = GenericLatticeAnchorBase;
  using KeyTy = Key;
  explicit GenericLatticeAnchorBase(Key key)
      : GenericLatticeAnchor(TypeID::get<Concrete>()), key(std::move(key)) {}
  static bool classof(const GenericLatticeAnchor *anchor) {
    return anchor->getTypeID() == TypeID::get<Concrete>();
  }
  const Key &getValue() const { return key; }

private:
  Key key;
};

/// What a state is about: a Value, a `ProgramPoint *` or a `GenericLatticeAnchor *`. Ask with dyn_cast.
class LatticeAnchor {
public:
  LatticeAnchor(Value value) : parts(value, nullptr, nullptr) {}
  LatticeAnchor(ProgramPoint *point) : parts(Value(), point, nullptr) {}
  LatticeAnchor(GenericLatticeAnchor *generic) : parts(Value(), nullptr, generic) {}
  template <class T> T dynCastTo() const { return std::get<T>(parts); }
  template <class T> T dyn_cast() const { return dynCastTo<T>(); }
  const void *getAsOpaquePointer() const;
  Location getLoc() const;
  void print(raw_ostream &os) const;

private:
  std::tuple<Value, ProgramPoint *, GenericLatticeAnchor *> parts;
};

/// One fact, and who has read it.
class AnalysisState {
public:
  AnalysisState(LatticeAnchor anchor) : anchor(anchor) {}
  virtual ~AnalysisState() = default;
  LatticeAnchor getAnchor() const { return anchor; }
  virtual void print(raw_ostream &os) const = 0;
  void dump() const;
  /// Has `analysis` visit `point` again whenever this state changes.
  virtual void addDependency(ProgramPoint *point, DataFlowAnalysis *analysis) {
    dependents.insert({point, analysis});
  }

protected:
  friend class DataFlowSolver;
  /// Puts the readers on the worklist.
  virtual void onUpdate(DataFlowSolver *solver) const;

  LatticeAnchor anchor;

private:
  SetVector<std::pair<ProgramPoint *, DataFlowAnalysis *>> dependents;
  TypeID kind;
  AnalysisState *nextOfAnchor = nullptr;
};

class DataFlowConfig {
public:
  /// If not, every call is taken for one of an unknown function.
  DataFlowConfig &setInterprocedural(bool enable) {
    interprocedural = enable;
    return *this;
  }
  bool isInterprocedural() const { return interprocedural; }

private:
  bool interprocedural = true;
};

/// Runs analyses together, so that each profits from what the others find. Its states hold until the IR
/// changes.
class DataFlowSolver {
public:
  using WorkItem = std::pair<ProgramPoint *, DataFlowAnalysis *>;

  explicit DataFlowSolver(const DataFlowConfig &config = DataFlowConfig());
  ~DataFlowSolver();
  const DataFlowConfig &getConfig() const { return config; }

  template <class AnalysisT, class... Args> AnalysisT *load(Args &&...args) {
    auto *analysis = new AnalysisT(*this, std::forward<Args>(args)...);
    adopt(analysis, getTypeName<AnalysisT>());
    return analysis;
  }
  /// Analyses everything in `top`. Fails if an analysis does, or if its facts never settle.
  LogicalResult initializeAndRun(Operation *top);

  /// Null if no analysis has touched this state, as in code that never runs.
  template <class StateT> const StateT *lookupState(LatticeAnchor anchor) const {
    return static_cast<const StateT *>(findState(getFirstState(anchor), TypeID::get<StateT>()));
  }
  template <class StateT, class AnchorT> StateT *getOrCreateState(AnchorT anchor) {
    AnalysisState *&first = getOrAddFirstState(anchor);
    if (AnalysisState *known = findState(first, TypeID::get<StateT>()))
      return static_cast<StateT *>(known);
    auto *state = new (arena.allocate<StateT>()) StateT(anchor);
    adopt(state, TypeID::get<StateT>(), first);
    return state;
  }
  void eraseState(LatticeAnchor anchor);
  void eraseAllStates();

  ProgramPoint *getProgramPointBefore(Operation *op);
  ProgramPoint *getProgramPointAfter(Operation *op);
  ProgramPoint *getProgramPointBefore(Block *block);
  ProgramPoint *getProgramPointAfter(Block *block) { return getProgramPoint(block, block->end()); }
  template <class AnchorT, class... Args> AnchorT *getLatticeAnchor(Args &&...args) {
    typename AnchorT::KeyTy key(std::forward<Args>(args)...);
    auto &candidates = anchors[hash_combine(TypeID::get<AnchorT>(), key)];
    for (const auto &candidate : candidates)
      if (AnchorT::classof(candidate.get()) && static_cast<AnchorT *>(candidate.get())->getValue() == key)
        return static_cast<AnchorT *>(candidate.get());
    return static_cast<AnchorT *>(candidates.emplace_back(new AnchorT(key)).get());
  }

  /// Does nothing if the item is waiting already.
  void enqueue(WorkItem item);
  /// Every update of a state ends here.
  void propagateIfChanged(AnalysisState *state, ChangeResult changed);

private:
  /// What the solver knows of a value, and the point before the op whose first result it is.
  struct ValueEntry {
    Value owner;
    AnalysisState *firstState = nullptr;
    ProgramPoint *pointBefore = nullptr;
  };
  ValueEntry *findEntry(Value value) const;
  ValueEntry &getOrAddEntry(Value value);
  ProgramPoint *getProgramPoint(Block *block, Block::iterator next);
  ProgramPoint *number(ProgramPoint *point);
  void makePointsInOrder(Operation *op);
  void adopt(DataFlowAnalysis *analysis, StringRef name);
  /// Both are null if no point is waiting.
  WorkItem takeNextItem();

  // The states of one anchor form a list.
  AnalysisState *getFirstState(LatticeAnchor anchor) const;
  AnalysisState *&getOrAddFirstState(LatticeAnchor anchor);
  void adopt(AnalysisState *state, TypeID kind, AnalysisState *&first);
  static AnalysisState *findState(AnalysisState *state, TypeID kind) {
    while (state && state->kind != kind)
      state = state->nextOfAnchor;
    return state;
  }

  DataFlowConfig config;
  SmallVector<std::unique_ptr<DataFlowAnalysis>> analyses;
  SmallVector<detail::NumberQueue, 0> worklists; ///< For each analysis, the numbers of the waiting points.

  // States, points and pages lie in the arena.
  SmallVector<AnalysisState *, 0> states;
  SmallVector<ProgramPoint *, 0> points;   ///< By their numbers.
  SmallVector<ValueEntry *, 0> valuePages; ///< By the ids of their values; null where there is none yet.
  DenseMap<GenericLatticeAnchor *, AnalysisState *> firstStatesOfAnchors;
  DenseMap<const void *, ProgramPoint *> otherPoints; ///< Those before no op with a result.
  ProgramPoint *lastBlockStart = nullptr;             ///< Each visit of an op asks whether its block is live.
  DenseMap<uint64_t, SmallVector<std::unique_ptr<GenericLatticeAnchor>, 1>> anchors; ///< By their hash.
  Arena arena;
};

/// The rules of one analysis.
class DataFlowAnalysis {
public:
  explicit DataFlowAnalysis(DataFlowSolver &solver) : solver(solver) {}
  virtual ~DataFlowAnalysis() = default;
  /// Sets the states that are known from the start, and visits or enqueues the points that matter.
  virtual LogicalResult initialize(Operation *top) = 0;
  virtual LogicalResult visit(ProgramPoint *point) = 0;
  /// Whether facts flow against the text, so that it is quicker to visit the last point first.
  virtual bool isBackward() const { return false; }

protected:
  /// A state to update.
  template <class StateT, class AnchorT> StateT *getOrCreate(AnchorT anchor) {
    return solver.getOrCreateState<StateT>(anchor);
  }
  /// A state to read. If it changes, `dependent` is visited again.
  template <class StateT, class AnchorT>
  const StateT *getOrCreateFor(ProgramPoint *dependent, AnchorT anchor) {
    StateT *state = getOrCreate<StateT>(anchor);
    addDependency(state, dependent);
    return state;
  }
  void addDependency(AnalysisState *state, ProgramPoint *point) { state->addDependency(point, this); }
  void propagateIfChanged(AnalysisState *state, ChangeResult changed) {
    solver.propagateIfChanged(state, changed);
  }

  template <class Place> ProgramPoint *getProgramPointBefore(Place place) {
    return solver.getProgramPointBefore(place);
  }
  template <class Place> ProgramPoint *getProgramPointAfter(Place place) {
    return solver.getProgramPointAfter(place);
  }
  template <class AnchorT, class... Args> AnchorT *getLatticeAnchor(Args &&...args) {
    return solver.getLatticeAnchor<AnchorT>(std::forward<Args>(args)...);
  }
  /// Accepted for source compatibility: anchors need no registration.
  template <class AnchorT> void registerAnchorKind() {}
  const DataFlowConfig &getSolverConfig() const { return solver.getConfig(); }
  DataFlowSolver &getSolver() const { return solver; }

private:
  friend DataFlowSolver;
  DataFlowSolver &solver;
  StringRef nameInSolver;
  unsigned numberInSolver = 0;
};

raw_ostream &operator<<(raw_ostream &os, const AnalysisState &state);
raw_ostream &operator<<(raw_ostream &os, const ProgramPoint &point);

} // namespace minir
