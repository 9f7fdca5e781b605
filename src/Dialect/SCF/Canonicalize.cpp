// The canonicalization patterns of scf: regions that are known to run once or never, and values that go
// through an op without needing to.
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/STLExtras.h"

namespace minir::scf {

/// Replaces `op` by the ops of one of its blocks, and its results by what the block yields.
static LogicalResult replaceByBlock(Operation *op, Block *block, PatternRewriter &rewriter,
                                    ValueRange arguments = {}) {
  Operation *yield = block->getTerminator();
  rewriter.inlineBlockBefore(block, op, arguments);
  SmallVector<Value> results(yield->getOperands());
  rewriter.eraseOp(yield);
  rewriter.replaceOp(op, results);
  return success();
}

/// `bits` with `count` unset ones in front.
static BitVector shifted(const BitVector &bits, unsigned count) {
  BitVector result(count + bits.size());
  for (unsigned index : bits.set_bits())
    result.set(count + index);
  return result;
}

static void dropOperands(Operation *op, const BitVector &dropped, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(op, [&] { op->eraseOperands(dropped); });
}

static void dropArguments(Block *block, const BitVector &dropped, PatternRewriter &rewriter) {
  rewriter.modifyOpInPlace(block->getParentOp(), [&] { block->eraseArguments(dropped); });
}

/// Replaces `op` by a like op that takes over its regions and lacks some results, which are unused.
static LogicalResult dropResults(Operation *op, const BitVector &dropped, PatternRewriter &rewriter) {
  SmallVector<unsigned> kept = (~dropped).set_bits();
  auto types = map_to_vector(kept, [&](unsigned index) { return op->getResult(index).getType(); });
  Operation *newOp = rewriter.insert(Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                                                       op->getAttrs(), {}, op->getNumRegions()));
  for (auto [from, to] : zip(op->getRegions(), newOp->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  for (auto [index, result] : zip(kept, newOp->getResults()))
    rewriter.replaceAllUsesWith(op->getResult(index), result);
  rewriter.eraseOp(op);
  return success();
}

/// For a value that an op in one of the single-block regions of `op` uses.
static bool isDefinedOutside(Operation *op, Value value) {
  return value.getParentBlock()->getParentOp() != op;
}

// scf.for

/// A loop that runs never, once, or without computing anything.
static LogicalResult removeTrivialLoop(ForOp op, PatternRewriter &rewriter) {
  std::optional<uint64_t> tripCount = op.getConstantTripCount();
  if (!tripCount)
    return rewriter.notifyMatchFailure(op, "the trip count is not known");
  if (*tripCount == 1) {
    SmallVector<Value> arguments = {op.getLowerBound()};
    append_range(arguments, op.getInitArgs());
    return replaceByBlock(op, op.getBody(), rewriter, arguments);
  }
  bool onlyYields = hasSingleElement(*op.getBody()) &&
                    all_of(op.getYieldedValues(), [&](Value value) { return isDefinedOutside(op, value); });
  if (*tripCount != 0 && !onlyYields)
    return rewriter.notifyMatchFailure(op, "the body runs more than once");
  rewriter.replaceOp(op, to_vector(*tripCount == 0 ? op.getInitArgs() : op.getYieldedValues()));
  return success();
}

/// Drops the iteration arguments that never change, that nothing uses, or that repeat an earlier one.
static LogicalResult dropIdleIterArgs(ForOp op, PatternRewriter &rewriter) {
  BitVector dropped(op.getNumResults());
  DenseMap<std::pair<Value, Value>, size_t> firstWith;
  for (auto [index, init, argument, result] :
       enumerate(op.getInitArgs(), op.getRegionIterArgs(), op.getResults())) {
    Value yielded = op.getYieldedValues()[index];
    if (yielded == init || yielded == argument || (argument.use_empty() && result.use_empty())) {
      rewriter.replaceAllUsesWith(argument, init);
      rewriter.replaceAllUsesWith(result, init);
      dropped.set(index);
    } else if (auto [first, isNew] = firstWith.try_emplace({init, yielded}, index); !isNew) {
      rewriter.replaceAllUsesWith(argument, op.getRegionIterArg(first->second));
      rewriter.replaceAllUsesWith(result, op.getResult(first->second));
      dropped.set(index);
    }
  }
  if (dropped.none())
    return rewriter.notifyMatchFailure(op, "every iteration argument matters");
  dropOperands(op.getBody()->getTerminator(), dropped, rewriter);
  dropArguments(op.getBody(), shifted(dropped, 1), rewriter);
  dropOperands(op, shifted(dropped, 3), rewriter);
  return dropResults(op, dropped, rewriter);
}

// scf.if

static LogicalResult takeConstantBranch(IfOp op, PatternRewriter &rewriter) {
  APInt condition;
  if (!matchPattern(op.getCondition(), m_ConstantInt(&condition)))
    return rewriter.notifyMatchFailure(op, "the condition is not a constant");
  if (Block *taken = condition.isOne() ? op.thenBlock() : op.elseBlock())
    return replaceByBlock(op, taken, rewriter);
  rewriter.eraseOp(op);
  return success();
}

/// if !c { A } else { B } -> if c { B } else { A }.
static LogicalResult swapNegatedBranches(IfOp op, PatternRewriter &rewriter) {
  auto flip = op.getCondition().getDefiningOp<arith::XOrIOp>();
  if (!op.elseBlock() || !flip || !matchPattern(flip.getRhs(), m_One()) || flip.getLhs() == op.getCondition())
    return rewriter.notifyMatchFailure(op, "the condition is not negated, or there is no else");
  Block *thenBlock = op.thenBlock(), *elseBlock = op.elseBlock();
  rewriter.modifyOpInPlace(op, [&] { op.getConditionMutable().set(flip.getLhs()); });
  rewriter.moveBlockBefore(thenBlock, &op.getElseRegion(), op.getElseRegion().end());
  rewriter.moveBlockBefore(elseBlock, &op.getThenRegion(), op.getThenRegion().end());
  return success();
}

static LogicalResult dropEmptyElse(IfOp op, PatternRewriter &rewriter) {
  if (op.getNumResults() != 0 || !op.elseBlock() || !hasSingleElement(*op.elseBlock()))
    return rewriter.notifyMatchFailure(op, "there is no else that does nothing");
  rewriter.modifyOpInPlace(op, [&] { rewriter.eraseBlock(op.elseBlock()); });
  return success();
}

/// Drops the unused results, and turns those that only choose between values from outside into an
/// arith.select.
static LogicalResult dropIdleIfResults(IfOp op, PatternRewriter &rewriter) {
  BitVector dropped(op.getNumResults());
  for (auto [index, result] : enumerate(op.getResults())) {
    Value ifTrue = op.thenYield().getOperand(index), ifFalse = op.elseYield().getOperand(index);
    if (!result.use_empty() && isDefinedOutside(op, ifTrue) && isDefinedOutside(op, ifFalse))
      rewriter.replaceAllUsesWith(
          result, rewriter.createOrFold<arith::SelectOp>(op.getLoc(), op.getCondition(), ifTrue, ifFalse));
    dropped[index] = result.use_empty();
  }
  if (dropped.none())
    return rewriter.notifyMatchFailure(op, "every result is computed inside, and used");
  dropOperands(op.thenYield(), dropped, rewriter);
  dropOperands(op.elseYield(), dropped, rewriter);
  return dropResults(op, dropped, rewriter);
}

/// Inside a branch, the condition is known.
static LogicalResult propagateIfCondition(IfOp op, PatternRewriter &rewriter) {
  Value condition = op.getCondition();
  bool changed = false;
  for (unsigned side : {0, 1}) {
    if (condition.hasOneUse() || getConstantValue(condition))
      break;
    Value known;
    op.getRegion(side).walk([&](Operation *user) {
      if (!is_contained(user->getOperands(), condition))
        return;
      if (!known)
        known = rewriter.create<arith::ConstantIntOp>(op.getLoc(), side == 0, 1);
      rewriter.modifyOpInPlace(user, [&] { user->replaceUsesOfWith(condition, known); });
      changed = true;
    });
  }
  return changed ? success() : rewriter.notifyMatchFailure(op, "neither branch uses the condition");
}

// scf.while

/// Drops the arguments of the first region that are unused, or that come round the loop unchanged.
static LogicalResult dropIdleBeforeArgs(WhileOp op, PatternRewriter &rewriter) {
  BitVector dropped(op.getNumOperands());
  for (auto [index, init, argument] : enumerate(op.getInits(), op.getBeforeArguments())) {
    Value next = op.getYieldOp().getOperand(index);
    if (auto passed = dyn_cast<BlockArgument>(next); passed && passed.getOwner() == op.getAfterBody())
      next = op.getConditionOp().getArgs()[passed.getArgNumber()];
    if (next == init || next == argument)
      rewriter.replaceAllUsesWith(argument, init);
    dropped[index] = argument.use_empty();
  }
  if (dropped.none())
    return rewriter.notifyMatchFailure(op, "every argument of the first region matters");
  dropOperands(op.getYieldOp(), dropped, rewriter);
  dropArguments(op.getBeforeBody(), dropped, rewriter);
  dropOperands(op, dropped, rewriter);
  return success();
}

/// Drops the values of scf.condition that are unused, come from outside the loop, or repeat an earlier one.
static LogicalResult dropIdleWhileResults(WhileOp op, PatternRewriter &rewriter) {
  BitVector dropped(op.getNumResults());
  DenseMap<Value, size_t> firstWith;
  for (auto [index, passed, argument, result] :
       enumerate(op.getConditionOp().getArgs(), op.getAfterArguments(), op.getResults())) {
    if (argument.use_empty() && result.use_empty()) {
      dropped.set(index);
    } else if (isDefinedOutside(op, passed)) {
      rewriter.replaceAllUsesWith(argument, passed);
      rewriter.replaceAllUsesWith(result, passed);
      dropped.set(index);
    } else if (auto [first, isNew] = firstWith.try_emplace(passed, index); !isNew) {
      rewriter.replaceAllUsesWith(argument, op.getAfterArguments()[first->second]);
      rewriter.replaceAllUsesWith(result, op.getResult(first->second));
      dropped.set(index);
    }
  }
  if (dropped.none())
    return rewriter.notifyMatchFailure(op, "every value of scf.condition matters");
  dropOperands(op.getConditionOp(), shifted(dropped, 1), rewriter);
  dropArguments(op.getAfterBody(), dropped, rewriter);
  return dropResults(op, dropped, rewriter);
}

// scf.execute_region and scf.index_switch

static LogicalResult inlineSingleBlock(ExecuteRegionOp op, PatternRewriter &rewriter) {
  if (!op.getRegion().hasOneBlock() || !isa<YieldOp>(op.getBody()->getTerminator()))
    return rewriter.notifyMatchFailure(op, "the region is not one block that yields");
  return replaceByBlock(op, op.getBody(), rewriter);
}

static LogicalResult takeConstantCase(IndexSwitchOp op, PatternRewriter &rewriter) {
  APInt arg;
  if (!matchPattern(op.getArg(), m_ConstantInt(&arg)))
    return rewriter.notifyMatchFailure(op, "the operand is not a constant");
  size_t index = minir::find(op.getCases(), arg.getSExtValue()) - op.getCases().begin();
  return replaceByBlock(op, index < op.getNumCases() ? &op.getCaseBlock(index) : &op.getDefaultBlock(),
                        rewriter);
}

void ForOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropIdleIterArgs, "DropIdleIterArgs").add(removeTrivialLoop, "RemoveTrivialLoop");
}

void IfOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(takeConstantBranch, "TakeConstantBranch")
      .add(swapNegatedBranches, "SwapNegatedBranches")
      .add(propagateIfCondition, "PropagateIfCondition")
      .add(dropIdleIfResults, "DropIdleIfResults")
      .add(dropEmptyElse, "DropEmptyElse");
}

void WhileOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropIdleBeforeArgs, "DropIdleBeforeArgs").add(dropIdleWhileResults, "DropIdleWhileResults");
}

void ExecuteRegionOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineSingleBlock, "InlineSingleBlock");
}

void IndexSwitchOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(takeConstantCase, "TakeConstantCase");
}

} // namespace minir::scf
