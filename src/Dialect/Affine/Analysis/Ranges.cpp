// Intervals: the least and the greatest value that an index can have.
#include "minir/Dialect/Affine/Analysis/Dependence.h"

namespace minir::affine {

// An end that overflows, or that had no bound, has none afterwards.

static bool isUnbounded(int64_t end) { return end == INT64_MIN || end == INT64_MAX; }

Interval Interval::operator+(Interval other) const {
  auto add = [](int64_t a, int64_t b, int64_t unbounded) {
    int64_t sum = 0;
    return isUnbounded(a) || isUnbounded(b) || AddOverflow(a, b, sum) ? unbounded : sum;
  };
  return {add(low, other.low, INT64_MIN), add(high, other.high, INT64_MAX)};
}

Interval Interval::operator*(int64_t factor) const {
  if (factor == 0)
    return {0, 0};
  auto scale = [&](int64_t end, int64_t unbounded) {
    int64_t product = 0;
    return isUnbounded(end) || MulOverflow(end, factor, product) ? unbounded : product;
  };
  return {scale(factor > 0 ? low : high, INT64_MIN), scale(factor > 0 ? high : low, INT64_MAX)};
}

namespace {

/// Bounds refer to outer loops, and those to others, so the search looks at a limited number of values.
struct RangeSearch {
  Interval of(Value index);
  Interval ofDefinition(Value index);
  Interval of(AffineExpr expr, unsigned numDims, ValueRange operands);
  /// Of the least result of the map, or of the greatest.
  Interval ofExtreme(AffineMap map, ValueRange operands, bool isGreatest);

  Operation *where = nullptr;
  int valuesLeft = 64;
};

Interval RangeSearch::ofExtreme(AffineMap map, ValueRange operands, bool isGreatest) {
  Interval extreme = of(map.getResult(0), map.getNumDims(), operands);
  auto pick = [&](int64_t a, int64_t b) { return isGreatest ? std::max(a, b) : std::min(a, b); };
  for (AffineExpr expr : map.getResults().drop_front()) {
    Interval next = of(expr, map.getNumDims(), operands);
    extreme = {pick(extreme.low, next.low), pick(extreme.high, next.high)};
  }
  return extreme;
}

Interval RangeSearch::of(Value index) {
  if (valuesLeft == 0)
    return {};
  --valuesLeft;
  Interval range = ofDefinition(index);
  for (Operation *op = where ? where->getParentOp() : nullptr; op; op = op->getParentOp()) {
    auto loop = dyn_cast<AffineForOp>(op);
    bool endsAtIndex = loop && loop.getUpperBoundOperands().size() == 1 &&
                       loop.getUpperBoundOperands()[0] == index &&
                       isa<AffineDimExpr, AffineSymbolExpr>(loop.getUpperBoundMap().getResult(0));
    if (endsAtIndex && loop.hasConstantLowerBound() && !isUnbounded(loop.getConstantLowerBound()))
      range.low = std::max(range.low, loop.getConstantLowerBound() + 1);
  }
  return range;
}

Interval RangeSearch::ofDefinition(Value index) {
  if (AffineForOp loop = getForInductionVarOwner(index)) {
    Interval start = ofExtreme(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), /*isGreatest=*/true);
    Interval end = ofExtreme(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), /*isGreatest=*/false);
    return {start.low, (end + Interval{-1, -1}).high};
  }
  if (std::optional<int64_t> number = getConstantIntValue(index))
    return {*number, *number};
  if (auto op = index.getDefiningOp<AffineMapOp>())
    return ofExtreme(op.getMap(), op.getOperands(), isa<AffineMaxOp>(op));
  StringRef name = index.getDefiningOp() ? index.getDefiningOp()->getName().getStringRef() : "";
  return name == "memref.dim" || name == "tensor.dim" ? Interval{0, INT64_MAX} : Interval();
}

Interval RangeSearch::of(AffineExpr expr, unsigned numDims, ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return {constant.getValue(), constant.getValue()};
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return of(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return of(operands[numDims + symbol.getPosition()]);
  Interval a = of(cast<AffineBinaryOpExpr>(expr).getLHS(), numDims, operands);
  Interval b = of(cast<AffineBinaryOpExpr>(expr).getRHS(), numDims, operands);
  bool isByConstant = b.low == b.high && !isUnbounded(b.low);
  if (expr.getKind() == AffineExprKind::Add)
    return a + b;
  if (expr.getKind() == AffineExprKind::Mul && isByConstant)
    return a * b.low;
  if (expr.getKind() == AffineExprKind::Mod)
    return {0, (b + Interval{-1, -1}).high};
  if (expr.getKind() == AffineExprKind::Mul || !isByConstant || b.low <= 0)
    return a.low >= 0 && b.low >= 0 ? Interval{0, INT64_MAX} : Interval();
  auto divide = [&](int64_t end) {
    if (isUnbounded(end))
      return end;
    return expr.getKind() == AffineExprKind::FloorDiv ? divideFloorSigned(end, b.low)
                                                      : divideCeilSigned(end, b.low);
  };
  return {divide(a.low), divide(a.high)};
}

} // namespace

Interval getRange(Value index) { return RangeSearch().of(index); }

Interval getRange(AffineExpr expr, unsigned numDims, ValueRange operands, Operation *where) {
  return RangeSearch{where}.of(expr, numDims, operands);
}

} // namespace minir::affine
