// --int-range-optimizations: puts to use what IntegerRangeAnalysis finds.
//
//   %low = andi %x, 7            [0, 7]
//   %same = remui %low, 10       is %low
//   %small = cmpi ult, %low, 8   is true
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Scalar/IntegerRangeAnalysis.h"
#include "minir/Scalar/Passes.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir::scalar {
namespace {

/// Whether `op` is a remainder whose dividend is never negative, and always below the divisor.
bool isIdleRemainder(Operation *op, DataFlowSolver &solver) {
  if (!isa<arith::RemUIOp, arith::RemSIOp>(op) || failed(dataflow::staticallyNonNegative(solver, op)))
    return false;
  auto getRange = [&](unsigned operand) {
    return solver.lookupState<dataflow::IntegerValueRangeLattice>(op->getOperand(operand))
        ->getValue()
        .getValue();
  };
  return getRange(0).smax().slt(getRange(1).smin());
}

struct IntRangeOptimizations : PassWrapper<IntRangeOptimizations, OperationPass<>> {
  StringRef getName() const override { return "ArithIntRangeOpts"; }
  StringRef getArgument() const override { return "int-range-optimizations"; }
  StringRef getDescription() const override {
    return "Decide comparisons and the like by the ranges of integers";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    if (failed(replaceByRanges()))
      return signalPassFailure();
    // The driver folds with the new constants, merges them, and erases what is dead.
    if (rewriteGreedily(getOperation(), FrozenRewritePatternSet()) == GreedyOutcome::Error)
      signalPassFailure();
  }

  /// Erases nothing, since the solver's states are about the ops as they are.
  LogicalResult replaceByRanges() {
    DataFlowSolver solver;
    solver.load<dataflow::DeadCodeAnalysis>();
    solver.load<dataflow::IntegerRangeAnalysis>();
    if (failed(solver.initializeAndRun(getOperation())))
      return failure();

    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](Operation *op) {
      if (isIdleRemainder(op, solver))
        rewriter.replaceAllUsesWith(op->getResult(0), op->getOperand(0));
    });
    getOperation()->walk([&](Block *block) {
      rewriter.setInsertionPointToStart(block);
      for (Value argument : block->getArguments())
        (void)dataflow::maybeReplaceWithConstant(solver, rewriter, argument);
      for (Operation &op : *block) {
        rewriter.setInsertionPoint(&op);
        if (!op.hasTrait<ConstantLike>())
          for (Value result : op.getResults())
            (void)dataflow::maybeReplaceWithConstant(solver, rewriter, result);
      }
    });
    return success();
  }
};

} // namespace
} // namespace minir::scalar

std::unique_ptr<minir::Pass> minir::arith::createIntRangeOptimizationsPass() {
  return std::make_unique<scalar::IntRangeOptimizations>();
}
