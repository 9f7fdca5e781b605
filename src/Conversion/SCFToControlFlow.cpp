// --convert-scf-to-cf: loops and conditionals become blocks and branches.
//
// Each lowering cuts the op's block in two, moves the op's regions into the gap, and turns their yields into
// branches. What a loop carries becomes the arguments of a block:
//
//                                                        cf.br ^test(%lb, %zero)
//   %sum = scf.for %i = %lb to %ub step %s             ^test(%i, %sum):
//       iter_args(%acc = %zero) {                        cf.cond_br (%i < %ub), ^body, ^rest
//     %next = arith.addf %acc, %x                      ^body:
//     scf.yield %next                                    %next = arith.addf %sum, %x
//   }                                                    cf.br ^test(%i + %s, %next)
//   ...                                                ^rest: ...
//
// An i8 loop from 0 to 127 by 5 would go on from 125 to -126. Where that may happen, the next index is
// `%ub - %i > %s ? %i + %s : %ub`, with the distance as an unsigned number.
#include "minir/Conversion/SCFToControlFlow/SCFToControlFlow.h"

#include "Lowering/ParallelLoops.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/DialectConversion.h"

#include <algorithm>

namespace minir::scf {
namespace {

/// Moves what follows `op` to a new block, and returns that.
Block *splitAfter(Operation *op, RewriterBase &rewriter) {
  return rewriter.splitBlock(op->getBlock(), ++op->getIterator());
}

/// Makes the block where the paths through `op` meet, whose arguments stand for its results.
Block *makeJoinBlock(Operation *op, RewriterBase &rewriter) {
  Block *rest = splitAfter(op, rewriter);
  for (Type type : op->getResultTypes())
    rest->addArgument(type, op->getLoc());
  return rest;
}

/// Moves the blocks of `region` before `join`, and makes each yield branch there. Returns the first of them.
Block *inlineUpTo(Block *join, Region &region, RewriterBase &rewriter) {
  if (region.empty())
    return join;
  for (Block &block : region) {
    if (auto yield = dyn_cast<YieldOp>(block.getTerminator())) {
      rewriter.setInsertionPoint(yield);
      rewriter.replaceOpWithNewOp<cf::BranchOp>(yield, yield.getOperands(), join);
    }
  }
  Block *entry = &region.front();
  rewriter.inlineRegionBefore(region, join);
  return entry;
}

/// Whether the last index plus the step may be too large for its type.
bool mayStepOverflow(ForOp loop) {
  Type type = loop.getStep().getType();
  int64_t greatest = maskOfWidth(type.isIndex() ? 63 : std::clamp(type.getIntOrFloatBitWidth(), 1u, 64u) - 1);
  std::optional<int64_t> lower = getConstantIntValue(loop.getLowerBound());
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  int64_t upper = getConstantIntValue(loop.getUpperBound()).value_or(greatest);
  if (upper <= lower.value_or(INT64_MIN) && getConstantIntValue(loop.getUpperBound()))
    return false;
  if (step && *step <= 1) // A step that is not positive is an error.
    return false;
  int64_t last = upper - 1;
  if (lower && step)
    last -= (uint64_t(last) - *lower) % *step;
  return last > greatest - step.value_or(greatest);
}

LogicalResult lowerForToBranches(ForOp loop, PatternRewriter &rewriter, bool assumeNoOverflow) {
  Location loc = loop.getLoc();
  bool isGuarded = !assumeNoOverflow && mayStepOverflow(loop);
  Block *rest = splitAfter(loop, rewriter), *test = &loop.getRegion().front();
  Block *body = rewriter.splitBlock(test, test->begin());
  Operation *yield = loop.getRegion().back().getTerminator();
  Value index = test->getArgument(0);
  rewriter.inlineRegionBefore(loop.getRegion(), rest);

  rewriter.setInsertionPoint(yield);
  SmallVector<Value> next = {rewriter.create<arith::AddIOp>(loc, index, loop.getStep())};
  if (isGuarded) {
    Value distance = rewriter.create<arith::SubIOp>(loc, loop.getUpperBound(), index);
    Value hasRoom = rewriter.create<arith::CmpIOp>(loc, arith::CmpIPredicate::ugt, distance, loop.getStep());
    next[0] = rewriter.create<arith::SelectOp>(loc, hasRoom, next[0], loop.getUpperBound());
  }
  append_range(next, yield->getOperands());
  rewriter.create<cf::BranchOp>(loc, next, test);
  rewriter.eraseOp(yield);

  rewriter.setInsertionPointToEnd(test);
  Value goesOn = rewriter.create<arith::CmpIOp>(loc, arith::CmpIPredicate::slt, index, loop.getUpperBound());
  rewriter.create<cf::CondBranchOp>(loc, goesOn, body, rest);

  rewriter.setInsertionPoint(loop);
  SmallVector<Value> first = {loop.getLowerBound()};
  append_range(first, loop.getInitArgs());
  rewriter.create<cf::BranchOp>(loc, first, test);
  rewriter.replaceOp(loop, test->getArguments().drop_front());
  return success();
}

/// A loop whose second region only passes its arguments back is C's `do ... while`, and needs one block less.
LogicalResult lowerWhileToBranches(WhileOp loop, PatternRewriter &rewriter) {
  Block *before = &loop.getBefore().front(), *after = &loop.getAfter().front();
  auto condition = cast<ConditionOp>(loop.getBefore().back().getTerminator());
  auto yield = dyn_cast<YieldOp>(&after->front());
  bool isDoWhile = yield && equal(yield.getOperands(), after->getArguments());
  SmallVector<Value> passed = condition.getArgs();

  Block *rest = splitAfter(loop, rewriter);
  rewriter.inlineRegionBefore(loop.getBefore(), rest);
  if (!isDoWhile) {
    Operation *back = loop.getAfter().back().getTerminator();
    rewriter.setInsertionPoint(back);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(back, back->getOperands(), before);
    rewriter.inlineRegionBefore(loop.getAfter(), rest);
  }
  rewriter.setInsertionPoint(condition);
  rewriter.replaceOpWithNewOp<cf::CondBranchOp>(condition, condition.getCondition(),
                                                isDoWhile ? before : after, passed, rest, ValueRange());
  rewriter.setInsertionPoint(loop);
  rewriter.create<cf::BranchOp>(loop.getLoc(), loop.getInits(), before);
  rewriter.replaceOp(loop, passed);
  return success();
}

/// Results arrive in a block of their own, as in MLIR.
LogicalResult lowerIfToBranches(IfOp op, PatternRewriter &rewriter) {
  Block *join = makeJoinBlock(op, rewriter);
  if (op.getNumResults() > 0) {
    Block *rest = rewriter.splitBlock(join, join->begin());
    rewriter.setInsertionPointToEnd(join);
    rewriter.create<cf::BranchOp>(op.getLoc(), ValueRange(), rest);
  }
  Block *thenBlock = inlineUpTo(join, op.getThenRegion(), rewriter);
  Block *elseBlock = inlineUpTo(join, op.getElseRegion(), rewriter);
  rewriter.setInsertionPoint(op);
  rewriter.create<cf::CondBranchOp>(op.getLoc(), op.getCondition(), thenBlock, elseBlock);
  rewriter.replaceOp(op, join->getArguments());
  return success();
}

LogicalResult lowerExecuteRegionToBranches(ExecuteRegionOp op, PatternRewriter &rewriter) {
  Block *join = makeJoinBlock(op, rewriter), *entry = inlineUpTo(join, op.getRegion(), rewriter);
  rewriter.setInsertionPoint(op);
  rewriter.create<cf::BranchOp>(op.getLoc(), ValueRange(), entry);
  rewriter.replaceOp(op, join->getArguments());
  return success();
}

/// MLIR switches on an i32, and so takes 2^32 for 0.
LogicalResult lowerIndexSwitchToBranches(IndexSwitchOp op, PatternRewriter &rewriter) {
  Block *join = makeJoinBlock(op, rewriter);
  SmallVector<Block *> cases;
  SmallVector<APInt> values;
  for (auto [region, value] : zip(op.getCaseRegions(), op.getCases())) {
    cases.push_back(inlineUpTo(join, region, rewriter));
    values.push_back(APInt(64, value));
  }
  Block *otherwise = inlineUpTo(join, op.getDefaultRegion(), rewriter);
  rewriter.setInsertionPoint(op);
  Value flag = rewriter.create<arith::IndexCastOp>(op.getLoc(), rewriter.getI64Type(), op.getArg());
  SmallVector<ValueRange> noOperands(cases.size(), ValueRange());
  rewriter.create<cf::SwitchOp>(op.getLoc(), flag, otherwise, ValueRange(), values, cases, noOperands);
  rewriter.replaceOp(op, join->getArguments());
  return success();
}

bool becomesBranches(Operation *op) {
  return isa<ExecuteRegionOp, ForallOp, ForOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp>(op);
}

struct SCFToControlFlowPass : PassWrapper<SCFToControlFlowPass, OperationPass<>> {
  StringRef getName() const override { return "SCFToControlFlowPass"; }
  StringRef getArgument() const override { return "convert-scf-to-cf"; }
  StringRef getDescription() const override { return "Turn loops and conditionals into blocks and branches"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, cf::ControlFlowDialect, tensor::TensorDialect>();
  }

  /// Outer ops first, and from the last to the first. So a cut moves only the ops up to the next cut.
  void runOnOperation() override {
    SmallVector<Operation *, 0> ops;
    getOperation()->walk([&](Operation *op) {
      if (op != getOperation() && becomesBranches(op))
        ops.push_back(op);
    });
    for (Operation *op : ops) {
      Operation *parent = op->getParentOp();
      if (parent->hasTrait<SingleBlock>() && !becomesBranches(parent) && !isa<ReduceOp>(parent)) {
        op->emitOpError() << "cannot become branches, because the '" << parent->getName()
                          << "' around it holds only one block";
        return signalPassFailure();
      }
    }
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [&](Operation *op) { return op == getOperation() || !becomesBranches(op); });
    RewritePatternSet patterns(&getContext());
    populateSCFToControlFlowConversionPatterns(patterns, assumeNoOverflow);
    if (failed(applyFullConversion(to_vector(reverse(ops)), target, std::move(patterns),
                                   {.foldingMode = DialectConversionFoldingMode::Never})))
      signalPassFailure();
  }

  Option<bool> assumeNoOverflow{
      *this, "assume-no-overflow",
      cl::desc("Take a loop's last index plus its step to fit its type, as MLIR does")};
};

} // namespace
} // namespace minir::scf

void minir::populateSCFToControlFlowConversionPatterns(RewritePatternSet &patterns) {
  populateSCFToControlFlowConversionPatterns(patterns, /*assumeNoOverflow=*/false);
}

void minir::populateSCFToControlFlowConversionPatterns(RewritePatternSet &patterns, bool assumeNoOverflow) {
  patterns.getContext()->loadDialect<cf::ControlFlowDialect>(); // Passes written for MLIR count on having it.
  auto lowerFor = [assumeNoOverflow](scf::ForOp loop, PatternRewriter &rewriter) {
    return scf::lowerForToBranches(loop, rewriter, assumeNoOverflow);
  };
  patterns.add(lowering::lowerParallel, "ParallelLowering");
  patterns.add(lowering::lowerForall, "ForallLowering");
  patterns.add(lowerFor, "ForLowering");
  patterns.add(scf::lowerWhileToBranches, "WhileLowering");
  patterns.add(scf::lowerIfToBranches, "IfLowering");
  patterns.add(scf::lowerExecuteRegionToBranches, "ExecuteRegionLowering");
  patterns.add(scf::lowerIndexSwitchToBranches, "IndexSwitchLowering");
}

std::unique_ptr<minir::Pass> minir::createSCFToControlFlowPass() {
  return std::make_unique<scf::SCFToControlFlowPass>();
}
