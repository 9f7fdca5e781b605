// Intervals: the least and the greatest value that an index can have.
#include "minir/Dialect/Affine/Analysis/Dependence.h"

#include "minir/Support/STLExtras.h"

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

/// Works an expression out on intervals. A result that would overflow is left out of its range, since the
/// program stops there.
struct RangeArithmetic {
  Interval of(AffineExpr expr);
  int64_t combine(AffineExprKind kind, int64_t a, int64_t b);

  unsigned numDims;
  function_ref<Interval(unsigned)> ofOperand;
  bool mayFail = false;
};

int64_t RangeArithmetic::combine(AffineExprKind kind, int64_t a, int64_t b) {
  if (kind == AffineExprKind::FloorDiv)
    return divideFloorSigned(a, b);
  if (kind == AffineExprKind::CeilDiv)
    return divideCeilSigned(a, b);
  int64_t result = 0;
  bool isSum = kind == AffineExprKind::Add;
  if (!(isSum ? AddOverflow(a, b, result) : MulOverflow(a, b, result)))
    return result;
  mayFail = true;
  bool isNegative = isSum ? a < 0 : (a < 0) != (b < 0);
  return isNegative ? INT64_MIN : INT64_MAX;
}

Interval RangeArithmetic::of(AffineExpr expr) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return {constant.getValue(), constant.getValue()};
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return ofOperand(dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return ofOperand(numDims + symbol.getPosition());
  Interval a = of(cast<AffineBinaryOpExpr>(expr).getLHS());
  Interval b = of(cast<AffineBinaryOpExpr>(expr).getRHS());
  AffineExprKind kind = expr.getKind();
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  bool hasDoubtfulDivisor = divides && std::min(b.low, b.high) < 1;
  mayFail |= hasDoubtfulDivisor;
  if (kind == AffineExprKind::Mod)
    return {0, std::max<int64_t>(b.high, 1) - 1};
  if (hasDoubtfulDivisor)
    return a.low >= 0 && b.low >= 0 ? Interval{0, INT64_MAX} : Interval();

  // The other four only grow or only shrink with each operand, so their extremes are at the corners.
  Interval range = {INT64_MAX, INT64_MIN};
  for (int64_t x : {a.low, a.high}) {
    for (int64_t y : {b.low, b.high}) {
      int64_t corner = combine(kind, x, y);
      range = {std::min(range.low, corner), std::max(range.high, corner)};
    }
  }
  return range;
}

/// Bounds refer to outer loops, and those to others, so the search looks at a limited number of values.
struct RangeSearch {
  Interval of(Value index);
  Interval ofDefinition(Value index);
  Interval of(AffineExpr expr, unsigned numDims, ValueRange operands) {
    auto ofOperand = [&](unsigned position) { return of(operands[position]); };
    return RangeArithmetic{numDims, ofOperand}.of(expr);
  }
  /// Of the least result of the map, or of the greatest.
  Interval ofExtreme(AffineMap map, ValueRange operands, bool isGreatest);
  std::optional<Interval> ofLoopVariable(Value index);

  Operation *where = nullptr;
  function_ref<std::optional<Interval>(Value)> hint = nullptr;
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

/// Nothing unless `index` is that of a loop that counts upwards. It is empty if the loop never runs.
std::optional<Interval> RangeSearch::ofLoopVariable(Value index) {
  auto between = [](Interval start, Interval end) {
    return Interval{start.low, std::max(end.high, INT64_MIN + 1) - 1};
  };
  if (AffineForOp loop = getForInductionVarOwner(index)) {
    Interval start = ofExtreme(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), /*isGreatest=*/true);
    return between(start, ofExtreme(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), false));
  }
  auto loop = dyn_cast_or_null<LoopLikeOpInterface>(index.getParentBlock()->getParentOp());
  if (!loop || loop.getSingleInductionVar() != index)
    return std::nullopt;
  auto ofBound = [&](std::optional<OpFoldResult> bound) {
    if (std::optional<int64_t> number = bound ? getConstantIntValue(*bound) : std::nullopt)
      return Interval{*number, *number};
    return bound && isa<Value>(*bound) ? of(cast<Value>(*bound)) : Interval();
  };
  if (ofBound(loop.getSingleStep()).low < 0)
    return std::nullopt;
  Interval start = ofBound(loop.getSingleLowerBound());
  return between(start, ofBound(loop.getSingleUpperBound()));
}

Interval RangeSearch::ofDefinition(Value index) {
  if (std::optional<Interval> range = isa<BlockArgument>(index) ? ofLoopVariable(index) : std::nullopt)
    return *range;
  if (std::optional<int64_t> number = getConstantIntValue(index))
    return {*number, *number};
  if (auto op = index.getDefiningOp<AffineMapOp>())
    return ofExtreme(op.getMap(), op.getOperands(), isa<AffineMaxOp>(op));
  if (std::optional<Interval> range = hint ? hint(index) : std::nullopt)
    return *range;
  StringRef name = index.getDefiningOp() ? index.getDefiningOp()->getName().getStringRef() : "";
  return name == "memref.dim" || name == "tensor.dim" ? Interval{0, INT64_MAX} : Interval();
}

} // namespace

Interval getRange(Value index, function_ref<std::optional<Interval>(Value)> hint) {
  return RangeSearch{.hint = hint}.of(index);
}

Interval getRange(AffineExpr expr, unsigned numDims, ValueRange operands, Operation *where) {
  return RangeSearch{.where = where}.of(expr, numDims, operands);
}

std::optional<Interval> getSafeRange(AffineExpr expr, unsigned numDims, ArrayRef<Interval> operands) {
  auto ofOperand = [&](unsigned position) { return operands[position]; };
  RangeArithmetic arithmetic = {numDims, ofOperand};
  Interval range = arithmetic.of(expr);
  return arithmetic.mayFail ? std::nullopt : std::optional(range);
}

bool mayFailToEvaluate(AffineMap map, ValueRange operands) {
  auto ranges = map_to_vector(operands, [](Value each) { return getRange(each); });
  return any_of(map.getResults(),
                [&](AffineExpr expr) { return !getSafeRange(expr, map.getNumDims(), ranges); });
}

} // namespace minir::affine
