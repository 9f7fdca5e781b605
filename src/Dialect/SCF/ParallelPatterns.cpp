// The canonicalization patterns of scf.parallel and scf.forall: loops that run never or once, and shared
// tensors that need not be.
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

namespace minir::scf {
namespace {

/// The bounds of some loops that may run in any order.
struct ParallelBounds {
  SmallVector<OpFoldResult> lower, upper, steps;

  static ParallelBounds of(ForallOp op) {
    return {op.getMixedLowerBound(), op.getMixedUpperBound(), op.getMixedStep()};
  }
  static ParallelBounds of(ParallelOp op) {
    auto mixed = [](ValueRange values) { return SmallVector<OpFoldResult>(values.begin(), values.end()); };
    return {mixed(op.getLowerBound()), mixed(op.getUpperBound()), mixed(op.getStep())};
  }
  bool runs(size_t loop, int64_t times) const {
    return constantTripCount(lower[loop], upper[loop], steps[loop]) == times;
  }
  bool anyRuns(int64_t times) const {
    return any_of(seq(steps.size()), [&](size_t loop) { return runs(loop, times); });
  }
  ParallelBounds withoutSingleIterations() const {
    ParallelBounds kept;
    for (size_t loop : seq(steps.size())) {
      if (runs(loop, 1))
        continue;
      kept.lower.push_back(lower[loop]);
      kept.upper.push_back(upper[loop]);
      kept.steps.push_back(steps[loop]);
    }
    return kept;
  }
  /// What stands for each induction variable: its lower bound if it runs once, else the next of `kept`.
  SmallVector<Value> getVariables(OpBuilder &builder, Location loc, ValueRange kept) const {
    unsigned next = 0;
    return map_to_vector(seq(steps.size()), [&](size_t loop) {
      return runs(loop, 1) ? getValueOrCreateConstantIndexOp(builder, loc, lower[loop]) : kept[next++];
    });
  }
};

} // namespace

/// Gives `to`, a new loop, the ops of the body of `from`.
static void takeBody(Operation *from, Operation *to, ValueRange arguments, PatternRewriter &rewriter) {
  Block &body = to->getRegion(0).front();
  if (!body.empty())
    rewriter.eraseOp(&body.back());
  rewriter.mergeBlocks(&from->getRegion(0).front(), &body, arguments);
}

// scf.parallel

static LogicalResult dropTrivialParallelLoops(ParallelOp op, PatternRewriter &rewriter) {
  ParallelBounds bounds = ParallelBounds::of(op);
  if (bounds.anyRuns(0)) {
    rewriter.replaceOp(op, to_vector(op.getInitVals()));
    return success();
  }
  if (!bounds.anyRuns(1))
    return rewriter.notifyMatchFailure(op, "no loop is known to run never or once");
  Location loc = op.getLoc();
  if (ParallelBounds kept = bounds.withoutSingleIterations(); !kept.steps.empty()) {
    auto values = [&](ArrayRef<OpFoldResult> list) {
      return getValueOrCreateConstantIndexOp(rewriter, loc, list);
    };
    auto smaller = rewriter.create<ParallelOp>(loc, values(kept.lower), values(kept.upper),
                                               values(kept.steps), op.getInitVals());
    takeBody(op, smaller, bounds.getVariables(rewriter, loc, smaller.getInductionVars()), rewriter);
    rewriter.replaceOp(op, smaller.getResults());
    return success();
  }

  ReduceOp reduce = op.getReduceOp();
  rewriter.inlineBlockBefore(op.getBody(), op, op.getLowerBound());
  SmallVector<Value> results;
  for (auto [region, init, value] : zip(reduce.getReductions(), op.getInitVals(), reduce.getValues())) {
    Operation *combined = region.front().getTerminator();
    rewriter.inlineBlockBefore(&region.front(), op, {init, value});
    results.push_back(combined->getOperand(0));
    rewriter.eraseOp(combined);
  }
  rewriter.eraseOp(reduce);
  rewriter.replaceOp(op, results);
  return success();
}

/// parallel (i) { parallel (j) { ... } } -> parallel (i, j) { ... }.
static LogicalResult mergeNestedParallelLoops(ParallelOp op, PatternRewriter &rewriter) {
  auto inner = dyn_cast<ParallelOp>(op.getBody()->front());
  if (!inner || !isa<ReduceOp>(inner->getNextNode()) || op.getNumResults() + inner.getNumResults() != 0)
    return rewriter.notifyMatchFailure(op, "the body is not just a parallel loop, or there are reductions");
  if (any_of(inner.getOperands(), [&](Value bound) { return bound.getParentBlock() == op.getBody(); }))
    return rewriter.notifyMatchFailure(op, "the inner bounds depend on the outer loop");
  auto both = [](ValueRange outerList, ValueRange innerList) {
    SmallVector<Value> list(outerList);
    append_range(list, innerList);
    return list;
  };
  auto merged = rewriter.create<ParallelOp>(op.getLoc(), both(op.getLowerBound(), inner.getLowerBound()),
                                            both(op.getUpperBound(), inner.getUpperBound()),
                                            both(op.getStep(), inner.getStep()), ValueRange());
  ValueRange variables = merged.getBody()->getArguments();
  takeBody(inner, merged, variables.drop_front(op.getNumLoops()), rewriter);
  rewriter.replaceAllUsesWith(op.getInductionVars(), variables.take_front(op.getNumLoops()));
  rewriter.eraseOp(op);
  return success();
}

void ParallelOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropTrivialParallelLoops, "DropTrivialParallelLoops")
      .add(mergeNestedParallelLoops, "MergeNestedParallelLoops");
}

// scf.forall

static ForallOp createLike(ForallOp op, const ParallelBounds &bounds, ValueRange outputs,
                           PatternRewriter &rewriter) {
  auto like = rewriter.create<ForallOp>(op.getLoc(), bounds.lower, bounds.upper, bounds.steps, outputs,
                                        op.getMappingAttr());
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    like->setAttr(attribute.getName(), attribute.getValue());
  return like;
}

static LogicalResult makeForallBoundsStatic(ForallOp op, PatternRewriter &rewriter) {
  ParallelBounds bounds = ParallelBounds::of(op);
  bool changed = false;
  for (auto *list : {&bounds.lower, &bounds.upper, &bounds.steps})
    changed |= succeeded(foldDynamicIndexList(*list));
  if (!changed)
    return rewriter.notifyMatchFailure(op, "no bound or step operand is a constant");
  ForallOp like = createLike(op, bounds, op.getOutputs(), rewriter);
  takeBody(op, like, like.getBody()->getArguments(), rewriter);
  rewriter.replaceOp(op, like.getResults());
  return success();
}

static LogicalResult dropTrivialForallLoops(ForallOp op, PatternRewriter &rewriter) {
  ParallelBounds bounds = ParallelBounds::of(op);
  if (op.getMappingAttr() && !op.getMappingAttr().empty())
    return rewriter.notifyMatchFailure(op, "the loops are mapped to a device");
  if (bounds.anyRuns(0)) {
    rewriter.replaceOp(op, to_vector(op.getOutputs()));
    return success();
  }
  if (!bounds.anyRuns(1) && op.getRank() > 0)
    return rewriter.notifyMatchFailure(op, "no loop is known to run never or once");
  ParallelBounds kept = bounds.withoutSingleIterations();
  ForallOp smaller = kept.steps.empty() ? nullptr : createLike(op, kept, op.getOutputs(), rewriter);
  rewriter.setInsertionPoint(smaller ? smaller : op);
  SmallVector<Value> arguments =
      bounds.getVariables(rewriter, op.getLoc(), smaller ? smaller.getBody()->getArguments() : ValueRange());
  if (smaller) {
    append_range(arguments, smaller.getRegionOutArgs());
    takeBody(op, smaller, arguments, rewriter);
    rewriter.replaceOp(op, smaller.getResults());
    return success();
  }

  // One iteration in all: its slices are inserted one after another.
  InParallelOp inserts = op.getTerminator();
  auto targets = map_to_vector(inserts.getYieldingOps(), [&](Operation &insert) {
    return cast<BlockArgument>(insert.getOperand(1)).getArgNumber() - op.getRank();
  });
  SmallVector<Value> results(op.getOutputs());
  arguments.append(results);
  rewriter.inlineBlockBefore(op.getBody(), op, arguments);
  for (auto [each, target] : zip(inserts.getYieldingOps(), targets)) {
    auto insert = cast<tensor::ParallelInsertSliceOp>(each);
    results[target] = rewriter.create<tensor::InsertSliceOp>(
        insert.getLoc(), insert.getSource(), results[target], insert.getMixedOffsets(),
        insert.getMixedSizes(), insert.getMixedStrides());
  }
  rewriter.eraseOp(inserts);
  rewriter.replaceOp(op, results);
  return success();
}

static bool isInsertion(OpOperand &use) {
  return isa<tensor::ParallelInsertSliceOp>(use.getOwner()) && use.getOperandNumber() == 1;
}

/// A tensor need not be shared if no iteration writes it, or if nobody reads the result.
static LogicalResult dropIdleSharedTensors(ForallOp op, PatternRewriter &rewriter) {
  SmallVector<bool> isIdle;
  SmallVector<Value> outputs;
  for (auto [output, shared, result] : zip(op.getOutputs(), op.getRegionOutArgs(), op.getResults())) {
    isIdle.push_back(result.use_empty() || none_of(shared.getUses(), isInsertion));
    if (!isIdle.back())
      outputs.push_back(output);
  }
  if (outputs.size() == isIdle.size())
    return rewriter.notifyMatchFailure(op, "every shared tensor is written, and its result used");
  for (Operation &insert : make_early_inc_range(op.getTerminator().getYieldingOps()))
    if (isIdle[cast<BlockArgument>(insert.getOperand(1)).getArgNumber() - op.getRank()])
      rewriter.eraseOp(&insert);

  ForallOp like = createLike(op, ParallelBounds::of(op), outputs, rewriter);
  SmallVector<Value> arguments = like.getInductionVars(), results;
  unsigned next = 0;
  for (auto [output, idle] : zip(op.getOutputs(), isIdle)) {
    arguments.push_back(idle ? output : like.getRegionOutArgs()[next]);
    results.push_back(idle ? output : like.getResult(next++));
  }
  takeBody(op, like, arguments, rewriter);
  rewriter.replaceOp(op, results);
  return success();
}

void ForallOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(makeForallBoundsStatic, "MakeForallBoundsStatic")
      .add(dropIdleSharedTensors, "DropIdleSharedTensors")
      .add(dropTrivialForallLoops, "DropTrivialForallLoops");
}

} // namespace minir::scf
