// Sparse analyses: one fact for each SSA value, passed along the edges from definitions to uses, or against
// them.
//
// You say what an ordinary op does to the facts. The base class takes them through branches, regions and
// calls, by the ops' interfaces. It needs DeadCodeAnalysis and SparseConstantPropagation in the same solver
// (Utils.h).
//
// A fact only ever moves one way, by `join`. For constants, the order is
//
//     not reached  ->  0, 1, 2 ...  ->  could be anything
//
// and in `scf.for ... iter_args(%a = %zero) { %b = addi %a, %a; yield %b }` it goes: %a is 0, from the entry;
// so %b is 0; the yield joins that into %a, which stays 0; nothing changed, so we are done. With `%b = addi
// %a, %one` the yield joins 1 into 0, %a becomes "anything", and one more round makes %b so too.
#pragma once

#include "minir/Analysis/DataFlow/FlowAnalysis.h"

namespace minir::dataflow {

/// The state of one value, without the type of its fact.
class AbstractSparseLattice : public AnalysisState {
public:
  AbstractSparseLattice(Value value) : AnalysisState(value) {}
  Value getAnchor() const { return cast<Value>(anchor); }
  /// Forward analyses merge facts with `join`, backward ones with `meet`.
  virtual ChangeResult join(const AbstractSparseLattice &) { return ChangeResult::NoChange; }
  virtual ChangeResult meet(const AbstractSparseLattice &) { return ChangeResult::NoChange; }
  /// In either direction, merging by widening (FlowAnalysis.h).
  virtual bool canWiden() const { return false; }
  virtual ChangeResult widen(const AbstractSparseLattice &) { return ChangeResult::NoChange; }
  /// Has `analysis` visit the users of the value whenever this state changes.
  void useDefSubscribe(DataFlowAnalysis *analysis) {
    if (!is_contained(subscribers, analysis))
      subscribers.push_back(analysis);
  }
  void onUpdate(DataFlowSolver *solver) const override;

private:
  SmallVector<DataFlowAnalysis *, 1> subscribers;
};

/// A state that holds a `Fact`. That has a default value, meaning "not reached", `==`, `print(raw_ostream
/// &)`, and a static `join` or `meet` of two facts. A static `widen(old, next)`, which covers both, is
/// optional.
template <class Fact> class Lattice : public AbstractSparseLattice {
public:
  using AbstractSparseLattice::AbstractSparseLattice;
  using LatticeT = Lattice;
  Fact &getValue() { return fact; }
  const Fact &getValue() const { return fact; }
  void print(raw_ostream &os) const override { fact.print(os); }

  ChangeResult join(const AbstractSparseLattice &other) override {
    return join(static_cast<const Lattice &>(other).fact);
  }
  ChangeResult meet(const AbstractSparseLattice &other) override {
    return meet(static_cast<const Lattice &>(other).fact);
  }
  ChangeResult join([[maybe_unused]] const Fact &other) {
    if constexpr (requires { Fact::join(fact, other); })
      return become(Fact::join(fact, other));
    else
      reportFatalError("a forward analysis needs a static join() in the class of its facts");
  }
  ChangeResult meet([[maybe_unused]] const Fact &other) {
    if constexpr (requires { Fact::meet(fact, other); })
      return become(Fact::meet(fact, other));
    else
      reportFatalError("a backward analysis needs a static meet() in the class of its facts");
  }
  bool canWiden() const override {
    return requires { Fact::widen(fact, fact); };
  }
  ChangeResult widen([[maybe_unused]] const AbstractSparseLattice &other) override {
    if constexpr (requires { Fact::widen(fact, fact); })
      return become(Fact::widen(fact, static_cast<const Lattice &>(other).fact));
    else
      return ChangeResult::NoChange;
  }

private:
  ChangeResult become(Fact merged) {
    if (merged == fact)
      return ChangeResult::NoChange;
    fact = std::move(merged);
    return ChangeResult::Change;
  }

  Fact fact = Fact();
};

/// What both directions share.
class AbstractSparseAnalysis : public AbstractFlowAnalysis {
public:
  using AbstractFlowAnalysis::AbstractFlowAnalysis;

protected:
  using Lattices = ArrayRef<AbstractSparseLattice *>;
  virtual AbstractSparseLattice *getLatticeElement(Value value) = 0;
  SmallVector<AbstractSparseLattice *> getLatticeElements(ValueRange values);
  /// A lattice to read: `point` is visited again if it changes.
  const AbstractSparseLattice *getLatticeElementFor(ProgramPoint *point, Value value);

  template <class StateT> static SmallVector<StateT *> castAll(Lattices lattices) {
    SmallVector<StateT *> states;
    for (AbstractSparseLattice *lattice : lattices)
      states.push_back(static_cast<StateT *>(lattice));
    return states;
  }
};

/// The control flow of a forward analysis, whatever its states.
class AbstractSparseForwardDataFlowAnalysis : public AbstractSparseAnalysis {
public:
  using AbstractSparseAnalysis::AbstractSparseAnalysis;
  LogicalResult initialize(Operation *top) override;
  LogicalResult visit(ProgramPoint *point) override;

protected:
  void join(AbstractSparseLattice *lattice, const AbstractSparseLattice &other) {
    merge(lattice, other, &AbstractSparseLattice::join);
  }

private:
  virtual LogicalResult visitOperationImpl(Operation *op, Lattices operands, Lattices results) = 0;
  virtual void visitExternalCallImpl(CallOpInterface call, Lattices arguments, Lattices results) = 0;
  virtual void visitNonControlFlowArgumentsImpl(Operation *op, const RegionSuccessor &successor, Lattices all,
                                                unsigned firstIndex) = 0;
  virtual void setToEntryStateImpl(AbstractSparseLattice *lattice) = 0;

  void visitEntryBlock(Block *block, ProgramPoint *point);
  void visitBranch(Operation *op, ProgramPoint *point);
  void visitRegionBranch(RegionBranchOpInterface op, ProgramPoint *point);
  void visitRegionExit(Operation *terminator, ProgramPoint *point);
  void visitCall(CallOpInterface call, ProgramPoint *point);
  void visitFunctionExit(Block *block, ProgramPoint *point);
  void visitReceivers(Operation *parent, Region *region, ValueRange receivers, ProgramPoint *point);
  SmallVector<AbstractSparseLattice *> readOperands(ValueRange operands);
  void forward(ValueRange sent, ValueRange received, ProgramPoint *point);
  void giveUpOn(ValueRange values);

  SymbolTableCollection symbolTables;
  DenseMap<Region *, Operation *> firstCalls; ///< By the body that they run.
};

/// An analysis whose facts flow from operands to results. `StateT` is usually a Lattice.
template <class StateT> class SparseForwardDataFlowAnalysis : public AbstractSparseForwardDataFlowAnalysis {
public:
  explicit SparseForwardDataFlowAnalysis(DataFlowSolver &solver)
      : AbstractSparseForwardDataFlowAnalysis(solver) {}

  /// Joins into `results` what follows from `operands`, and calls propagateIfChanged for each.
  virtual LogicalResult visitOperation(Operation *op, ArrayRef<const StateT *> operands,
                                       ArrayRef<StateT *> results) = 0;
  /// For a call whose callee is out of sight.
  virtual void visitExternalCall(CallOpInterface, ArrayRef<const StateT *>, ArrayRef<StateT *> results) {
    setAllToEntryStates(results);
  }
  /// For the arguments of a region, or results, that nothing is sent to, such as a loop's induction variable.
  /// Of `all`, the successor's inputs, from `firstIndex` on, are taken care of.
  virtual void visitNonControlFlowArguments(Operation *, const RegionSuccessor &successor,
                                            ArrayRef<StateT *> all, unsigned firstIndex) {
    setAllToEntryStates(all.take_front(firstIndex));
    setAllToEntryStates(all.drop_front(firstIndex + successor.getSuccessorInputs().size()));
  }

protected:
  /// Joins in what holds of a value about which nothing is known, such as a public function's argument.
  virtual void setToEntryState(StateT *lattice) = 0;
  void setAllToEntryStates(ArrayRef<StateT *> lattices) {
    for (StateT *lattice : lattices)
      setToEntryState(lattice);
  }
  StateT *getLatticeElement(Value value) override { return getOrCreate<StateT>(value); }
  const StateT *getLatticeElementFor(ProgramPoint *point, Value value) {
    return getOrCreateFor<StateT>(point, value);
  }

private:
  LogicalResult visitOperationImpl(Operation *op, Lattices operands, Lattices results) final {
    return visitOperation(op, castAll<const StateT>(operands), castAll<StateT>(results));
  }
  void visitExternalCallImpl(CallOpInterface call, Lattices arguments, Lattices results) final {
    visitExternalCall(call, castAll<const StateT>(arguments), castAll<StateT>(results));
  }
  void visitNonControlFlowArgumentsImpl(Operation *op, const RegionSuccessor &successor, Lattices all,
                                        unsigned firstIndex) final {
    visitNonControlFlowArguments(op, successor, castAll<StateT>(all), firstIndex);
  }
  void setToEntryStateImpl(AbstractSparseLattice *lattice) final {
    setToEntryState(static_cast<StateT *>(lattice));
  }
};

/// The control flow of a backward analysis, whatever its states.
class AbstractSparseBackwardDataFlowAnalysis : public AbstractSparseAnalysis {
public:
  AbstractSparseBackwardDataFlowAnalysis(DataFlowSolver &solver, SymbolTableCollection &symbolTables)
      : AbstractSparseAnalysis(solver), symbolTables(symbolTables) {}
  LogicalResult initialize(Operation *top) override;
  LogicalResult visit(ProgramPoint *point) override;
  bool isBackward() const override { return true; }

protected:
  /// For an operand that a branch, or a call, uses itself and does not pass on, such as a condition.
  virtual void visitBranchOperand(OpOperand &operand) = 0;
  virtual void visitCallOperand(OpOperand &operand) = 0;
  void meet(AbstractSparseLattice *lattice, const AbstractSparseLattice &other) {
    merge(lattice, other, &AbstractSparseLattice::meet);
  }

private:
  virtual LogicalResult visitOperationImpl(Operation *op, Lattices operands, Lattices results) = 0;
  virtual void visitExternalCallImpl(CallOpInterface call, Lattices arguments, Lattices results) = 0;
  virtual void setToExitStateImpl(AbstractSparseLattice *lattice) = 0;

  /// Operands of an op, and the values that receive them.
  using Edge = std::pair<OperandRange, ValueRange>;
  std::optional<SmallVector<Edge>> getBranchEdges(Operation *op);
  void visitCall(CallOpInterface call, ProgramPoint *point);
  void visitReturn(Operation *op, ProgramPoint *point);
  SmallVector<OpOperand *> pullBack(Operation *op, ArrayRef<Edge> edges, ProgramPoint *point);
  SmallVector<AbstractSparseLattice *> readResults(Operation *op, ProgramPoint *point);

  SymbolTableCollection &symbolTables;
  /// Those visited so far, by the function's body.
  DenseMap<Region *, SetVector<Operation *>> calls, returns;
};

/// An analysis whose facts flow from results to operands, such as "this value is needed".
template <class StateT> class SparseBackwardDataFlowAnalysis : public AbstractSparseBackwardDataFlowAnalysis {
public:
  SparseBackwardDataFlowAnalysis(DataFlowSolver &solver, SymbolTableCollection &symbolTables)
      : AbstractSparseBackwardDataFlowAnalysis(solver, symbolTables) {}

  /// Meets into `operands` what follows from `results`, and calls propagateIfChanged for each.
  virtual LogicalResult visitOperation(Operation *op, ArrayRef<StateT *> operands,
                                       ArrayRef<const StateT *> results) = 0;
  /// For a call whose callee is out of sight.
  virtual void visitExternalCall(CallOpInterface call, ArrayRef<StateT *>, ArrayRef<const StateT *>) {
    for (OpOperand &operand : call->getOpOperands())
      visitCallOperand(operand);
  }

protected:
  /// Meets in what holds of a value that goes out of sight, such as one that a public function returns.
  virtual void setToExitState(StateT *lattice) = 0;
  void setAllToExitStates(ArrayRef<StateT *> lattices) {
    for (StateT *lattice : lattices)
      setToExitState(lattice);
  }
  StateT *getLatticeElement(Value value) override { return getOrCreate<StateT>(value); }

private:
  LogicalResult visitOperationImpl(Operation *op, Lattices operands, Lattices results) final {
    return visitOperation(op, castAll<StateT>(operands), castAll<const StateT>(results));
  }
  void visitExternalCallImpl(CallOpInterface call, Lattices arguments, Lattices results) final {
    visitExternalCall(call, castAll<StateT>(arguments), castAll<const StateT>(results));
  }
  void setToExitStateImpl(AbstractSparseLattice *lattice) final {
    setToExitState(static_cast<StateT *>(lattice));
  }
};

} // namespace minir::dataflow
