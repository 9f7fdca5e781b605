// Unrolling. By a factor of 4,
//
//   for i = 0 to n { S(i) }
//
// becomes a main loop, and a *clean-up* loop for the iterations that are left over:
//
//   for i = 0 to n floordiv 4 * 4 step 4 { S(i); S(i + 1); S(i + 2); S(i + 3) }
//   for i = max(0, n floordiv 4 * 4) to n { S(i) }
//
// Without the `max`, which MLIR leaves out, n = -1 would run three iterations in place of none.
#include "Dialect/Affine/Transforms/Unroll.h"

#include "minir/IR/IRMapping.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

#include <numeric>

namespace minir::affine {

/// The value that the induction variable starts with.
static Value materializeLowerBound(AffineForOp loop, IRRewriter &rewriter) {
  if (loop.hasConstantLowerBound()) {
    Region *top = loop->getParentRegion();
    while (!top->getParentOp()->hasTrait<IsIsolatedFromAbove>() && top->getParentRegion())
      top = top->getParentRegion();
    rewriter.setInsertionPointToStart(&top->front());
    return rewriter.create<arith::ConstantIndexOp>(loop.getLoc(), loop.getConstantLowerBound());
  }
  if (loop.getLowerBoundMap() == rewriter.getDimIdentityMap())
    return loop.getLowerBoundOperands()[0];
  return rewriter.create<AffineApplyOp>(loop.getLoc(), loop.getLowerBoundMap(), loop.getLowerBoundOperands());
}

LogicalResult promoteIfSingleIteration(AffineForOp loop) {
  if (getConstantTripCount(loop) != 1)
    return failure();
  IRRewriter rewriter(loop);
  if (!loop.getInductionVar().use_empty())
    loop.getInductionVar().replaceAllUsesWith(materializeLowerBound(loop, rewriter));
  rewriter.replaceAllUsesWith(loop.getRegionIterArgs(), loop.getInits());
  rewriter.replaceAllUsesWith(loop.getResults(), loop.getYieldedValues());
  for (Operation &op : make_early_inc_range(loop.getBody()->without_terminator()))
    op.moveBefore(loop);
  loop.erase();
  return success();
}

/// How often the loop runs, going by each of its upper bounds. Where it never runs that may be negative.
static AffineMap getTripCounts(AffineForOp loop, SmallVectorImpl<Value> &operands) {
  AffineMap spans;
  getSpanMapAndOperands(loop, &spans, &operands);
  if (!spans)
    return spans;
  auto counts =
      map_to_vector(spans.getResults(), [&](AffineExpr span) { return span.ceilDiv(loop.getStepAsInt()); });
  return AffineMap::get(spans.getNumDims(), spans.getNumSymbols(), counts, loop.getContext());
}

uint64_t getLargestDivisorOfTripCount(AffineForOp loop) {
  if (std::optional<uint64_t> tripCount = getConstantTripCount(loop))
    return *tripCount == 0 ? UINT64_MAX : *tripCount;
  SmallVector<Value> operands;
  AffineMap counts = getTripCounts(loop, operands);
  if (!counts)
    return 1;
  uint64_t divisor = 0;
  for (AffineExpr count : counts.getResults())
    divisor = std::gcd(divisor, uint64_t(count.getLargestKnownDivisor()));
  return divisor;
}

Obstacle whyNotUnrolled(AffineForOp loop, uint64_t factor) {
  constexpr uint64_t kMaxOps = 1'000'000;
  if (factor == 0)
    return {"the factor is 0"};
  if (factor == 1 || hasSingleElement(*loop.getBody()))
    return {};
  if (getConstantTripCount(loop).value_or(factor) < factor)
    return {"it has fewer iterations than the factor"};
  uint64_t numOps = 0;
  loop.getBody()->walk([&](Operation *) { ++numOps; });
  if (factor > kMaxOps / (numOps - 1))
    return {"the body would have more than 1,000,000 ops"};
  if (int64_t step = 0; MulOverflow(loop.getStepAsInt(), int64_t(factor), step))
    return {"the step would overflow"};
  if (loop.getLowerBoundMap().getNumResults() + loop.getUpperBoundMap().getNumResults() > 2 &&
      getLargestDivisorOfTripCount(loop) % factor != 0)
    return {"a bound is a min or a max, and iterations may be left over"};
  return {};
}

/// Moves the last iterations to a new loop, so that `factor` divides those that stay.
static void splitOffCleanUpLoop(AffineForOp loop, uint64_t factor, bool assumesOrderedBounds) {
  OpBuilder builder(loop.getContext());
  builder.setInsertionPointAfter(loop);
  auto cleanUp = cast<AffineForOp>(builder.clone(*loop));
  loop.replaceAllUsesWith(cleanUp.getResults());
  cleanUp.getInitsMutable().assign(loop.getResults());

  // The split is at `lower + (count - count mod factor) * step`.
  SmallVector<Value> countOperands;
  AffineMap counts = getTripCounts(loop, countOperands);
  AffineExpr count = counts.getResult(0);
  bool mayRunBackwards =
      !assumesOrderedBounds && getRange(count, counts.getNumDims(), countOperands, loop).low < 0;
  AffineMap bump = AffineMap::get(counts.getNumDims(), counts.getNumSymbols(),
                                  (count - count % int64_t(factor)) * loop.getStepAsInt());
  SmallVector<Value> operands;
  AffineMap both = joinAffineMaps(
      {{loop.getLowerBoundMap(), loop.getLowerBoundOperands()}, {bump, countOperands}}, operands);
  AffineMap split =
      AffineMap::get(both.getNumDims(), both.getNumSymbols(),
                     {both.getResult(0) + both.getResult(1), both.getResult(0)}, loop.getContext());
  fullyComposeAffineMapAndOperands(&split, &operands);

  // `split` has the split and then the lower bound, so as a lower bound it is the greater of the two.
  AffineMap end = split.getMajorSubMap(1), restart = mayRunBackwards ? split : end;
  SmallVector<Value> restartOperands(operands);
  canonicalizeMapAndOperands(&restart, &restartOperands);
  cleanUp.setLowerBound(restartOperands, restart);
  canonicalizeMapAndOperands(&end, &operands);
  loop.setUpperBound(operands, end);
  (void)promoteIfSingleIteration(cleanUp);
}

/// Appends `factor - 1` copies to the body, each a step further on and each fed what the one before yields.
static void repeatBody(AffineForOp loop, uint64_t factor, UnrollAnnotator annotate) {
  auto originals = to_vector(make_pointer_range(loop.getBody()->without_terminator()));
  Operation *yield = loop.getBody()->getTerminator();
  OpBuilder builder(yield);
  SmallVector<Value> carried(yield->getOperands());
  for (uint64_t copy = 1; copy < factor; ++copy) {
    IRMapping mapping;
    mapping.map(loop.getRegionIterArgs(), carried);
    if (Value variable = loop.getInductionVar(); !variable.use_empty()) {
      AffineMap shifted =
          AffineMap::get(1, 0, builder.getAffineDimExpr(0) + int64_t(copy) * loop.getStepAsInt());
      mapping.map(variable, builder.create<AffineApplyOp>(loop.getLoc(), shifted, variable).getResult());
    }
    for (Operation *op : originals) {
      Operation *clone = builder.clone(*op, mapping);
      if (annotate)
        annotate(copy, clone, builder);
    }
    for (auto [next, yielded] : zip(carried, yield->getOperands()))
      next = mapping.lookupOrDefault(yielded);
  }
  yield->setOperands(carried);
  if (annotate)
    for (Operation *op : originals)
      annotate(0, op, builder);
}

LogicalResult unrollLoop(AffineForOp loop, uint64_t factor, UnrollAnnotator annotate,
                         bool assumesOrderedBounds) {
  if (whyNotUnrolled(loop, factor))
    return failure();
  if (factor > 1) {
    if (hasSingleElement(*loop.getBody()))
      return success();
    if (getLargestDivisorOfTripCount(loop) % factor != 0)
      splitOffCleanUpLoop(loop, factor, assumesOrderedBounds);
    repeatBody(loop, factor, annotate);
    loop.setStep(loop.getStepAsInt() * factor);
  }
  (void)promoteIfSingleIteration(loop);
  return success();
}

LogicalResult loopUnrollFull(AffineForOp loop) {
  std::optional<uint64_t> tripCount = getConstantTripCount(loop);
  if (!tripCount || *tripCount == 0)
    return success(tripCount.has_value());
  return unrollLoop(loop, *tripCount);
}

LogicalResult loopUnrollByFactor(AffineForOp loop, uint64_t factor, UnrollAnnotator annotate,
                                 bool cleanUpUnroll) {
  if (cleanUpUnroll && factor > 1 && getLargestDivisorOfTripCount(loop) % factor != 0)
    return loopUnrollFull(loop);
  return unrollLoop(loop, factor, annotate);
}

LogicalResult loopUnrollUpToFactor(AffineForOp loop, uint64_t factor) {
  return unrollLoop(loop, std::min(factor, getConstantTripCount(loop).value_or(factor)));
}

} // namespace minir::affine
