// Dense analyses: one fact at each point of the program, for what no single value stands for, such as the
// contents of memory.
//
// You say what an ordinary op does to the fact. The base class takes it through branches, regions and calls.
// It needs DeadCodeAnalysis and SparseConstantPropagation in the same solver (Utils.h). For "which stores may
// have been the last", going forward:
//
//   store 1, %x                      {1}
//   scf.if %c { store 2, %x }        {2} at the end of the region; the way around it still has {1}
//   load %x                          {1, 2}, the join of both
#pragma once

#include "minir/Analysis/DataFlow/FlowAnalysis.h"

namespace minir::dataflow {

/// Which way control crosses between a call and its callee.
enum class CallControlFlowAction { EnterCallee, ExitCallee, ExternalCallee };

/// The state of one point. Derive from it, and start out as "not reached".
class AbstractDenseLattice : public AnalysisState {
public:
  using AnalysisState::AnalysisState;
  /// Forward analyses merge facts with `join`, backward ones with `meet`.
  virtual ChangeResult join(const AbstractDenseLattice &) { return ChangeResult::NoChange; }
  virtual ChangeResult meet(const AbstractDenseLattice &) { return ChangeResult::NoChange; }
  /// Override both to merge by widening (FlowAnalysis.h).
  virtual bool canWiden() const { return false; }
  virtual ChangeResult widen(const AbstractDenseLattice &) { return ChangeResult::NoChange; }
};

/// What both directions share.
class AbstractDenseAnalysis : public AbstractFlowAnalysis {
public:
  using AbstractFlowAnalysis::AbstractFlowAnalysis;

protected:
  virtual AbstractDenseLattice *getLattice(LatticeAnchor anchor) = 0;
  /// A lattice to read: `dependent` is visited again if it changes.
  const AbstractDenseLattice *getLatticeFor(ProgramPoint *dependent, LatticeAnchor anchor);
  /// Whether the callee is known, and yet not followed: it has no body, or the solver stays in one function.
  bool isExternalCall(CallOpInterface call, SymbolTableCollection &symbolTables) const;
};

/// The control flow of a forward analysis, whatever its states.
class AbstractDenseForwardDataFlowAnalysis : public AbstractDenseAnalysis {
public:
  using AbstractDenseAnalysis::AbstractDenseAnalysis;
  LogicalResult visit(ProgramPoint *point) override;

protected:
  using Fact = AbstractDenseLattice;
  void join(Fact *into, const Fact &from) { merge(into, from, &Fact::join); }
  /// Updates the state after `op`.
  virtual LogicalResult processOperation(Operation *op);

  virtual LogicalResult visitOperationImpl(Operation *op, const Fact &before, Fact *after) = 0;
  virtual void setToEntryState(Fact *lattice) = 0;
  virtual void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface, std::optional<unsigned>,
                                                    std::optional<unsigned>, const Fact &before,
                                                    Fact *after) {
    join(after, before);
  }
  virtual void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action,
                                            const Fact &before, Fact *after);

private:
  void visitEntryBlock(Block *block, ProgramPoint *point);
  void visitEdgesOfRegions(RegionBranchOpInterface branch, Region *target, ProgramPoint *point);
  void visitCall(CallOpInterface call, ProgramPoint *point);

  SymbolTableCollection symbolTables;
};

/// An analysis whose facts flow from the start of the program to its end.
template <class LatticeT> class DenseForwardDataFlowAnalysis : public AbstractDenseForwardDataFlowAnalysis {
  using Untyped = AbstractDenseForwardDataFlowAnalysis;

public:
  using Untyped::Untyped;

  /// Joins into `after` what follows from `before`, and calls propagateIfChanged.
  virtual LogicalResult visitOperation(Operation *op, const LatticeT &before, LatticeT *after) = 0;
  /// The same for an edge into or out of a callee. By default a join, and for an external callee the entry
  /// state.
  virtual void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action,
                                            const LatticeT &before, LatticeT *after) {
    Untyped::visitCallControlFlowTransfer(call, action, before, after);
  }
  /// And for an edge between regions, given by their numbers; none is the op itself. By default a join.
  virtual void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface branch,
                                                    std::optional<unsigned> from, std::optional<unsigned> to,
                                                    const LatticeT &before, LatticeT *after) {
    Untyped::visitRegionBranchControlFlowTransfer(branch, from, to, before, after);
  }

protected:
  /// Joins in what holds where nothing is known, as at the start of a public function.
  virtual void setToEntryState(LatticeT *lattice) = 0;
  LatticeT *getLattice(LatticeAnchor anchor) override { return getOrCreate<LatticeT>(anchor); }

  LogicalResult visitOperationImpl(Operation *op, const Fact &before, Fact *after) final {
    return visitOperation(op, static_cast<const LatticeT &>(before), static_cast<LatticeT *>(after));
  }
  void setToEntryState(Fact *lattice) final { setToEntryState(static_cast<LatticeT *>(lattice)); }
  void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action, const Fact &before,
                                    Fact *after) final {
    visitCallControlFlowTransfer(call, action, static_cast<const LatticeT &>(before),
                                 static_cast<LatticeT *>(after));
  }
  void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface branch, std::optional<unsigned> from,
                                            std::optional<unsigned> to, const Fact &before,
                                            Fact *after) final {
    visitRegionBranchControlFlowTransfer(branch, from, to, static_cast<const LatticeT &>(before),
                                         static_cast<LatticeT *>(after));
  }
};

/// The control flow of a backward analysis, whatever its states.
class AbstractDenseBackwardDataFlowAnalysis : public AbstractDenseAnalysis {
public:
  AbstractDenseBackwardDataFlowAnalysis(DataFlowSolver &solver, SymbolTableCollection &symbolTables)
      : AbstractDenseAnalysis(solver), symbolTables(symbolTables) {}
  LogicalResult visit(ProgramPoint *point) override;
  bool isBackward() const override { return true; }

protected:
  using Fact = AbstractDenseLattice;
  void meet(Fact *into, const Fact &from) { merge(into, from, &Fact::meet); }
  /// Updates the state before `op`.
  virtual LogicalResult processOperation(Operation *op);

  virtual LogicalResult visitOperationImpl(Operation *op, const Fact &after, Fact *before) = 0;
  virtual void setToExitState(Fact *lattice) = 0;
  virtual void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface, RegionBranchPoint,
                                                    RegionBranchPoint, const Fact &after, Fact *before) {
    meet(before, after);
  }
  virtual void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action,
                                            const Fact &after, Fact *before);

private:
  void visitBlockEnd(Block *block, ProgramPoint *point);
  void visitEdgesOfRegions(RegionBranchOpInterface branch, RegionBranchPoint from, ProgramPoint *point);
  void visitCall(CallOpInterface call, ProgramPoint *point);

  SymbolTableCollection &symbolTables;
};

/// An analysis whose facts flow from the end of the program to its start, such as "this buffer is read
/// again".
template <class LatticeT> class DenseBackwardDataFlowAnalysis : public AbstractDenseBackwardDataFlowAnalysis {
  using Untyped = AbstractDenseBackwardDataFlowAnalysis;

public:
  using Untyped::Untyped;

  /// Meets into `before` what follows from `after`, and calls propagateIfChanged.
  virtual LogicalResult visitOperation(Operation *op, const LatticeT &after, LatticeT *before) = 0;
  /// The same for the edges of calls and of regions, which are named in the direction that control takes.
  virtual void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action,
                                            const LatticeT &after, LatticeT *before) {
    Untyped::visitCallControlFlowTransfer(call, action, after, before);
  }
  virtual void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface branch, RegionBranchPoint from,
                                                    RegionBranchPoint to, const LatticeT &after,
                                                    LatticeT *before) {
    Untyped::visitRegionBranchControlFlowTransfer(branch, from, to, after, before);
  }

protected:
  /// Meets in what holds where control goes out of sight, as at the end of a public function.
  virtual void setToExitState(LatticeT *lattice) = 0;
  LatticeT *getLattice(LatticeAnchor anchor) override { return getOrCreate<LatticeT>(anchor); }

  LogicalResult visitOperationImpl(Operation *op, const Fact &after, Fact *before) final {
    return visitOperation(op, static_cast<const LatticeT &>(after), static_cast<LatticeT *>(before));
  }
  void setToExitState(Fact *lattice) final { setToExitState(static_cast<LatticeT *>(lattice)); }
  void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action, const Fact &after,
                                    Fact *before) final {
    visitCallControlFlowTransfer(call, action, static_cast<const LatticeT &>(after),
                                 static_cast<LatticeT *>(before));
  }
  void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface branch, RegionBranchPoint from,
                                            RegionBranchPoint to, const Fact &after, Fact *before) final {
    visitRegionBranchControlFlowTransfer(branch, from, to, static_cast<const LatticeT &>(after),
                                         static_cast<LatticeT *>(before));
  }
};

} // namespace minir::dataflow
