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

namespace {

/// Asks of one loop of a band after another whether it may join those around it.
class BandCheck {
public:
  BandCheck(ArrayRef<AffineForOp> band, BufferAliases &aliases) : band(band), aliases(aliases) {}
  Obstacle whyCannotJoin(size_t depth);

private:
  Obstacle findSuspects();
  Obstacle compare(size_t first, size_t second, ArrayRef<IterationOrder> orders);

  ArrayRef<AffineForOp> band;
  BufferAliases &aliases;
  SmallVector<MemoryAccess, 8> accesses;
  SmallVector<int64_t, 8> costs; ///< The size of each one's subscripts.
  /// The pairs of accesses that may touch one element in some two iterations.
  SmallVector<std::pair<size_t, size_t>, 0> suspects;
  /// There are pairs of accesses times pairs of loops to compare, so the work has a limit: under a second.
  int64_t workLeft = 2'000'000;
};

constexpr Obstacle kTooMuchWork = {"comparing its accesses would take too long"};

Obstacle BandCheck::compare(size_t first, size_t second, ArrayRef<IterationOrder> orders) {
  workLeft -= std::max(costs[first], costs[second]) * int64_t(orders.size() + 1);
  if (workLeft < 0)
    return kTooMuchWork;
  return findDependence({accesses[first], band[0]}, {accesses[second], band[0]}, aliases, orders);
}

Obstacle BandCheck::findSuspects() {
  for (const MemoryAccess &access : accesses) {
    auto affine = dyn_cast<AffineAccessOp>(access.op);
    costs.push_back(1 + (affine ? affine.getAffineMap().getTreeSize() : 0));
  }
  for (size_t first : seq(accesses.size())) {
    for (size_t second : seq(first + 1)) {
      bool maySharePlace = first == second ? accesses[first].isWrite : bool(compare(first, second, {}));
      if (!maySharePlace)
        continue;
      suspects.emplace_back(first, second);
      if (first != second)
        suspects.emplace_back(second, first);
    }
  }
  sort(suspects);
  return workLeft < 0 ? kTooMuchWork : Obstacle();
}

Obstacle BandCheck::whyCannotJoin(size_t depth) {
  constexpr size_t kMaxAccesses = 256, kMaxLoops = 16;
  if (Obstacle obstacle = whyBoundsCannotBeTiled(band.take_front(depth + 1)); obstacle || depth == 0)
    return obstacle;
  if (depth == 1)
    accesses = collectAccesses(band[1]);
  if (accesses.size() > kMaxAccesses || depth == kMaxLoops)
    return {"there are more than 256 accesses or 16 loops to compare"};
  if (Obstacle obstacle = depth == 1 ? findSuspects() : Obstacle())
    return obstacle;

  // `outer` is the first loop in which the two iterations differ.
  SmallVector<IterationOrder> orders;
  for (AffineForOp outer : band.take_front(depth)) {
    orders.push_back({outer, outer, IterationOrder::FirstIsEarlier});
    orders.push_back({band[depth], band[depth], IterationOrder::FirstIsLater});
    for (auto [first, second] : suspects)
      if (Obstacle obstacle = compare(first, second, orders))
        return obstacle;
    orders.pop_back();
    orders.back().kind = IterationOrder::Same;
  }
  return {};
}

} // namespace

std::pair<size_t, Obstacle> findTilableDepth(ArrayRef<AffineForOp> band, BufferAliases &aliases) {
  BandCheck check(band, aliases);
  for (size_t depth : seq(band.size()))
    if (Obstacle obstacle = aliases.attempt([&] { return check.whyCannotJoin(depth); }))
      return {depth, obstacle};
  return {band.size(), {}};
}

Obstacle whyNotTiled(ArrayRef<AffineForOp> band, BufferAliases &aliases) {
  return findTilableDepth(band, aliases).second;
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
