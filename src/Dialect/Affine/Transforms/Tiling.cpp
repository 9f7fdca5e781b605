// Tiling. With tiles of 32,
//
//   for i = 0 to n { for j = 0 to 64 { S(i, j) } }
//
// becomes
//
//   for ti = 0 to n step 32 { for tj = 0 to 64 step 32 {
//     for i = ti to min(ti + 32, n) { for j = tj to tj + 32 { S(i, j) } } } }
//
// Two iterations can change places only if the earlier one is ahead in some inner loop: (0, 40) now comes
// after (1, 0). So it is safe if no such pair has a dependence.
#include "minir/Dialect/Affine/LoopUtils.h"
#include "minir/Support/STLExtras.h"

namespace minir::affine {

void getPerfectlyNestedLoops(SmallVectorImpl<AffineForOp> &band, AffineForOp root) {
  for (AffineForOp loop = root; loop;) {
    band.push_back(loop);
    loop = hasNItems(*loop.getBody(), 2) ? dyn_cast<AffineForOp>(loop.getBody()->front()) : nullptr;
  }
}

static Obstacle whyBoundsCannotBeTiled(ArrayRef<AffineForOp> band) {
  for (auto [depth, loop] : enumerate(band)) {
    if (loop.getNumResults() != 0)
      return {"a loop carries values in iter_args"};
    if (depth > 0 && (loop->getParentOp() != band[depth - 1] || !hasNItems(*loop->getBlock(), 2)))
      return {"the loops are not perfectly nested"};
    for (Value operand : loop.getOperands())
      if (!AffineForOp(band[0]).isDefinedOutsideOfLoop(operand))
        return {"the bounds of a loop depend on an outer loop"};
  }
  return {};
}

Obstacle whyNotTiled(ArrayRef<AffineForOp> band, BufferAliases &aliases) {
  constexpr size_t kMaxAccesses = 256, kMaxLoops = 16;
  if (Obstacle obstacle = whyBoundsCannotBeTiled(band); obstacle || band.size() < 2)
    return obstacle;
  SmallVector<MemoryAccess, 8> accesses = collectAccesses(band.back());
  if (accesses.size() > kMaxAccesses || band.size() > kMaxLoops)
    return {"there are more than 256 accesses or 16 loops to compare"};

  // `outer` is the first loop in which the two iterations differ.
  SmallVector<IterationOrder> orders;
  for (auto [depth, outer] : enumerate(band)) {
    orders.push_back({outer, outer, IterationOrder::FirstIsEarlier});
    for (AffineForOp inner : band.drop_front(depth + 1)) {
      orders.push_back({inner, inner, IterationOrder::FirstIsLater});
      for (const MemoryAccess &first : accesses)
        for (const MemoryAccess &second : accesses)
          if (Obstacle obstacle = findDependence({first, band[0]}, {second, band[0]}, aliases, orders))
            return obstacle;
      orders.pop_back();
    }
    orders.back().kind = IterationOrder::Same;
  }
  return {};
}

bool isTilingValid(ArrayRef<AffineForOp> band) {
  BufferAliases aliases;
  return !whyNotTiled(band, aliases);
}

/// Makes `loop` run from `start` over one tile of `size` iterations.
static void restrictToTile(AffineForOp loop, Value start, uint64_t size) {
  Builder builder(loop.getContext());
  std::optional<uint64_t> tripCount = getConstantTripCount(loop);
  bool isAlwaysFull = (tripCount && *tripCount <= size) || getLargestDivisorOfTripCount(loop) % size == 0;
  int64_t length = std::min(size, tripCount.value_or(size)) * loop.getStepAsInt();
  AffineMap end = AffineMap::get(1, 0, builder.getAffineDimExpr(0) + length);
  SmallVector<Value> operands = {start};
  if (!isAlwaysFull)
    end = joinAffineMaps({{end, start}, {loop.getUpperBoundMap(), loop.getUpperBoundOperands()}}, operands);
  loop.setLowerBound(start, builder.getDimIdentityMap());
  loop.setUpperBound(operands, end);
}

LogicalResult tilePerfectlyNested(MutableArrayRef<AffineForOp> band, ArrayRef<unsigned> tileSizes,
                                  SmallVectorImpl<AffineForOp> *tiledNest) {
  if (band.empty() || band.size() != tileSizes.size() || whyBoundsCannotBeTiled(band))
    return failure();
  SmallVector<int64_t> steps;
  for (auto [loop, size] : zip(band, tileSizes)) {
    int64_t step = 0;
    if (size == 0 || MulOverflow(loop.getStepAsInt(), int64_t(size), step))
      return failure();
    if (loop.hasConstantUpperBound() && loop.getConstantUpperBound() > INT64_MAX - step)
      return failure(); // The end of the last tile would overflow.
    steps.push_back(step);
  }

  OpBuilder builder(band[0]);
  SmallVector<AffineForOp> nest;
  for (auto [loop, size, step] : zip(band, tileSizes, steps)) {
    nest.push_back(builder.create<AffineForOp>(loop.getLoc(), loop.getLowerBoundOperands(),
                                               loop.getLowerBoundMap(), loop.getUpperBoundOperands(),
                                               loop.getUpperBoundMap(), step));
    builder.setInsertionPointToStart(nest.back().getBody());
    restrictToTile(loop, nest.back().getInductionVar(), size);
  }
  band[0]->moveBefore(nest.back().getBody()->getTerminator());
  append_range(nest, band);
  if (tiledNest)
    tiledNest->assign(nest);
  return success();
}

void separateFullTiles(ArrayRef<AffineForOp> loopsOverOneTile) {
  // A tile is full if in each loop the first upper bound, which is the end of the tile, is the least.
  SmallVector<std::pair<AffineMap, ValueRange>> margins;
  for (AffineForOp loop : loopsOverOneTile) {
    AffineMap ends = loop.getUpperBoundMap();
    auto beyond = map_to_vector(ends.getResults().drop_front(),
                                [&](AffineExpr end) { return end - ends.getResult(0); });
    margins.emplace_back(AffineMap::get(ends.getNumDims(), ends.getNumSymbols(), beyond, loop.getContext()),
                         loop.getUpperBoundOperands());
  }
  SmallVector<Value> operands;
  AffineMap constraints = joinAffineMaps(margins, operands);
  if (constraints.getNumResults() == 0)
    return;
  canonicalizeMapAndOperands(&constraints, &operands);

  AffineForOp partial = loopsOverOneTile[0];
  IntegerSet isFull = IntegerSet::get(constraints, SmallVector<bool>(constraints.getNumResults(), false));
  auto branch =
      OpBuilder(partial).create<AffineIfOp>(partial.getLoc(), isFull, operands, /*withElseRegion=*/true);
  SmallVector<AffineForOp> full;
  getPerfectlyNestedLoops(full, cast<AffineForOp>(branch.getThenBodyBuilder().clone(*partial)));
  for (AffineForOp loop : ArrayRef<AffineForOp>(full).take_front(loopsOverOneTile.size()))
    loop.setUpperBoundMap(loop.getUpperBoundMap().getMajorSubMap(1));
  partial->moveBefore(branch.getElseBlock()->getTerminator());
}

} // namespace minir::affine
