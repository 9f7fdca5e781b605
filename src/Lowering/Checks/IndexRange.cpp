// Bounds on an index, which make most checks in a loop nest of static size needless.
#include "Lowering/Checks/Checker.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"

namespace minir::lowering {

std::optional<IndexRange> getIndexRange(AffineExpr expr, unsigned numDims, ArrayRef<IndexRange> operands) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return IndexRange{constant.getValue(), constant.getValue()};

  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<IndexRange> lhs = getIndexRange(binary.getLHS(), numDims, operands);
  std::optional<IndexRange> rhs = getIndexRange(binary.getRHS(), numDims, operands);
  AffineExprKind kind = expr.getKind();
  bool divides = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  if (!lhs || !rhs || (divides && rhs->least < 1))
    return std::nullopt;
  if (kind == AffineExprKind::Mod)
    return IndexRange{0, rhs->greatest - 1};

  // The other four only grow or only shrink with each operand, so their extremes are at the corners.
  IndexRange range = {INT64_MAX, INT64_MIN};
  for (int64_t a : {lhs->least, lhs->greatest}) {
    for (int64_t b : {rhs->least, rhs->greatest}) {
      int64_t corner = 0;
      if (divides)
        corner = kind == AffineExprKind::FloorDiv ? divideFloorSigned(a, b) : divideCeilSigned(a, b);
      else if (kind == AffineExprKind::Add ? AddOverflow(a, b, corner) : MulOverflow(a, b, corner))
        return std::nullopt;
      range = {std::min(range.least, corner), std::max(range.greatest, corner)};
    }
  }
  return range;
}

static IndexRange getIndexRange(Value value, unsigned &budget);

/// What holds all results of the map.
static IndexRange getIndexRange(AffineMap map, ValueRange operands, unsigned &budget) {
  auto ranges = map_to_vector(operands, [&](Value each) { return getIndexRange(each, budget); });
  IndexRange all = {INT64_MAX, INT64_MIN};
  for (AffineExpr expr : map.getResults()) {
    IndexRange range = getIndexRange(expr, map.getNumDims(), ranges).value_or(IndexRange());
    all = {std::min(all.least, range.least), std::max(all.greatest, range.greatest)};
  }
  return all;
}

/// That of the index of a loop that counts upwards.
static IndexRange getLoopRange(IndexRange start, IndexRange end) {
  return {start.least, end.greatest > start.least ? end.greatest - 1 : start.least};
}

/// `budget` is the number of values that may still be looked at.
static IndexRange getIndexRange(Value value, unsigned &budget) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return {*constant, *constant};
  if (budget == 0)
    return {};
  --budget;
  if (auto computed = value.getDefiningOp<affine::AffineMapOp>())
    return getIndexRange(computed.getMap(), computed.getMapOperands(), budget);
  if (auto position = value.getDefiningOp<linalg::IndexOp>()) {
    int64_t extent = cast<linalg::LinalgOp>(position->getParentOp()).getStaticLoopRanges()[position.getDim()];
    return getLoopRange({0, 0}, {0, ShapedType::isStatic(extent) ? extent : INT64_MAX});
  }
  if (scf::ForOp loop = scf::getForInductionVarOwner(value))
    return getLoopRange(getIndexRange(loop.getLowerBound(), budget),
                        getIndexRange(loop.getUpperBound(), budget));
  if (affine::AffineForOp loop = affine::getForInductionVarOwner(value))
    return getLoopRange(getIndexRange(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), budget),
                        getIndexRange(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), budget));
  return {};
}

IndexRange getIndexRange(Value value) {
  unsigned budget = 32;
  return getIndexRange(value, budget);
}

} // namespace minir::lowering
