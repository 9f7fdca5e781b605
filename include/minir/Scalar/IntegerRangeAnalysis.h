// The range of each integer, as a sparse forward analysis. It needs DeadCodeAnalysis in the same solver.
//
// Ranges have long chains: a counter would grow through [0, 0], [0, 1], [0, 2] and so on, for as long as the
// loop can run. So an edge that keeps changing its target *widens* (FlowAnalysis.h):
//
//   ^head(%i):                       %i is [0, 0], [0, 1] ... [0, 8], and then [0, max]
//     %next = addi %i, %one          which may wrap, so in the end %i can be anything
//     %low = remui %i, %four         but %low is still [0, 3]
//
// A value has one range everywhere, so a comparison tells its branches nothing. The bounds of a structured
// loop do limit its induction variable.
#pragma once

#include "minir/Analysis/DataFlow/SparseAnalysis.h"
#include "minir/Dialect/Interfaces/InferIntRangeInterface.h"

namespace minir {
class RewriterBase;

namespace dataflow {

class IntegerValueRangeLattice : public Lattice<IntegerValueRange> {
public:
  using Lattice::Lattice;
  /// Also tells DeadCodeAnalysis whether the value is a constant.
  void onUpdate(DataFlowSolver *solver) const override;
};

class IntegerRangeAnalysis : public SparseForwardDataFlowAnalysis<IntegerValueRangeLattice> {
public:
  using SparseForwardDataFlowAnalysis::SparseForwardDataFlowAnalysis;
  using State = IntegerValueRangeLattice;

  LogicalResult visitOperation(Operation *op, ArrayRef<const State *> operands,
                               ArrayRef<State *> results) override;
  void visitNonControlFlowArguments(Operation *op, const RegionSuccessor &successor, ArrayRef<State *> all,
                                    unsigned firstIndex) override;
  void setToEntryState(State *lattice) override;

private:
  void askOp(Operation *op, ArrayRef<const State *> operands, ArrayRef<State *> wanted);
  bool boundInductionVariable(Operation *op, State *variable);
};

/// Succeeds if the value is an integer that cannot be negative, or all operands and results of the op are.
LogicalResult staticallyNonNegative(DataFlowSolver &solver, Value value);
LogicalResult staticallyNonNegative(DataFlowSolver &solver, Operation *op);
/// If `value` is used and its range has one number, its uses get a constant, made where `rewriter` stands.
LogicalResult maybeReplaceWithConstant(DataFlowSolver &solver, RewriterBase &rewriter, Value value);

} // namespace dataflow
} // namespace minir
