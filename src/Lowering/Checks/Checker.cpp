// --generate-runtime-verification: each op asserts what its verifier could not, because it depends on
// run-time values. With these, compiled code stops with a message where the interpreter does, even if nothing
// uses the op's result.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::lowering {

constexpr StringRef kOverflows = "has an index or a size that overflows";

/// Bounds on an index, which make most checks in a loop nest of static size needless.
static affine::Interval getIndexRange(Value index) {
  return affine::getRange(index, [](Value value) -> std::optional<affine::Interval> {
    auto position = value.getDefiningOp<linalg::IndexOp>();
    if (!position)
      return std::nullopt;
    int64_t extent = cast<linalg::LinalgOp>(position->getParentOp()).getStaticLoopRanges()[position.getDim()];
    return affine::Interval{0, (ShapedType::isStatic(extent) ? extent : INT64_MAX) - 1};
  });
}

void Checker::require(Value condition, StringRef complaint) const {
  if (getConstantIntValue(condition).value_or(0) == 0)
    create<cf::AssertOp>(condition,
                         builder.getStringAttr("'" + op->getName().getStringRef() + "' op " + complaint));
}

void Checker::requireEqual(Value size, Value expected) const {
  require(compare(CmpIPredicate::eq, size, expected), "has sizes that do not match");
}

void Checker::requireSizes(ValueRange sizes) const {
  for (Value each : sizes)
    require(compare(CmpIPredicate::sge, each, index(0)), "has a negative size");
}

void Checker::requireCountable(ArrayRef<Value> sizes) const {
  if (sizes.size() > 1)
    require(compare(CmpIPredicate::sge, countElements(sizes), index(0)), kOverflows);
}

void Checker::requireInBounds(Value position, Value size) const {
  if (!getIndexRange(position).isWithin(getConstantIntValue(size).value_or(0)))
    require(isBelow(position, size), kOutOfBounds);
}

void Checker::requireSubscripts(Value shaped, ValueRange subscripts) const {
  for (auto [dim, position] : enumerate(subscripts))
    requireInBounds(position, size(shaped, dim));
}

void Checker::requireShape(ArrayRef<Value> sizes, ShapedType type) const {
  for (auto [each, expected] : zip(sizes, type.getShape()))
    if (ShapedType::isStatic(expected))
      requireEqual(each, index(expected));
}

void Checker::requireSameShape(Value a, Value b) const {
  if (cast<ShapedType>(a.getType()).hasRank() && cast<ShapedType>(b.getType()).hasRank()) {
    for (auto [each, expected] : zip(sizes(a), sizes(b)))
      requireEqual(each, expected);
    return;
  }
  Value numDims = rank(a);
  require(compare(CmpIPredicate::eq, numDims, rank(b)), "has ranks that do not match");
  forEachIndex(numDims, [&](ArrayRef<Value> dim) {
    Value each = size(a, dim[0]);
    requireEqual(each, size(b, dim[0]));
  });
}

void Checker::requireDivisible(Value dividend, Value divisor, bool mayOverflow) const {
  Type type = divisor.getType();
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  auto differs = [&](Value value, uint64_t bits) {
    Value constant = create<arith::ConstantOp>(builder.getIntegerAttr(type, SignExtend64(bits, width)));
    return compare(CmpIPredicate::ne, value, constant);
  };
  require(differs(divisor, 0), "has an integer division by zero");
  if (!mayOverflow)
    return;
  Value isNotLeast = differs(dividend, uint64_t(1) << (width - 1));
  require(either(isNotLeast, differs(divisor, UINT64_MAX)), "has a quotient that overflows");
}

// Arithmetic.

/// A sum has wrapped if it lies on the wrong side of `a`.
Value Checker::add(Value a, Value b) const {
  Value sum = fold<arith::AddIOp>(a, b);
  Value falls = compare(CmpIPredicate::slt, sum, a), shouldFall = compare(CmpIPredicate::slt, b, index(0));
  require(compare(CmpIPredicate::eq, falls, shouldFall), kOverflows);
  return sum;
}

/// The upper half of the whole product must only repeat the sign of the lower.
Value Checker::productFits(Value a, Value b) const {
  std::optional<int64_t> left = getConstantIntValue(a), right = getConstantIntValue(b);
  int64_t product = 0;
  if (left && right)
    return truth(!MulOverflow(*left, *right, product));
  auto isZeroOrOne = [](std::optional<int64_t> factor) { return factor && (*factor == 0 || *factor == 1); };
  if (isZeroOrOne(left) || isZeroOrOne(right))
    return truth(true);
  Value wideA = create<arith::IndexCastOp>(builder.getI64Type(), a);
  Value wideB = create<arith::IndexCastOp>(builder.getI64Type(), b);
  auto halves = create<arith::MulSIExtendedOp>(wideA, wideB);
  Value sign = create<arith::ShRSIOp>(halves.getResult(0), create<arith::ConstantIntOp>(63, 64));
  return compare(CmpIPredicate::eq, halves.getResult(1), sign);
}

Value Checker::multiply(Value a, Value b) const {
  require(productFits(a, b), kOverflows);
  return fold<arith::MulIOp>(a, b);
}

Value Checker::evaluate(AffineExpr expr, unsigned numDims, ValueRange operands) const {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return fold<affine::AffineApplyOp>(AffineMap::get(numDims, operands.size() - numDims, expr), operands);
  Value lhs = evaluate(binary.getLHS(), numDims, operands),
        rhs = evaluate(binary.getRHS(), numDims, operands);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return add(lhs, rhs);
  case AffineExprKind::Mul:
    return multiply(lhs, rhs);
  case AffineExprKind::Mod: {
    require(compare(CmpIPredicate::sgt, rhs, index(0)), "has a modulus below one");
    Value rest = fold<arith::RemSIOp>(lhs, rhs), isNegative = compare(CmpIPredicate::slt, rest, index(0));
    return fold<arith::SelectOp>(isNegative, fold<arith::AddIOp>(rest, rhs), rest);
  }
  default:
    requireDivisible(lhs, rhs, /*mayOverflow=*/true);
    return expr.getKind() == AffineExprKind::FloorDiv ? fold<arith::FloorDivSIOp>(lhs, rhs)
                                                      : fold<arith::CeilDivSIOp>(lhs, rhs);
  }
}

SmallVector<Value> Checker::evaluate(AffineMap map, ValueRange operands) const {
  auto ranges = map_to_vector(operands, [](Value each) { return getIndexRange(each); });
  SmallVector<Value> results;
  for (auto [number, expr] : enumerate(map.getResults())) {
    bool isSafe = affine::getSafeRange(expr, map.getNumDims(), ranges).has_value();
    results.push_back(isSafe ? fold<affine::AffineApplyOp>(map.getSubMap(number), operands)
                             : evaluate(expr, map.getNumDims(), operands));
  }
  return results;
}

Value Checker::multiplySizes(Value soFar, Value size) const {
  Value product = fold<arith::MulIOp>(soFar, size), fits = productFits(soFar, size);
  Value isCounted = both(compare(CmpIPredicate::sge, product, index(0)), fits);
  return fold<arith::SelectOp>(isCounted, product, index(-1));
}

Value Checker::countElements(ArrayRef<Value> sizes) const {
  Value count = sizes.empty() ? index(1) : sizes.front();
  for (size_t dim = 1; dim < sizes.size(); ++dim)
    count = multiplySizes(count, sizes[dim]);
  return count;
}

Value Checker::countElementsOf(Value shaped) const {
  if (cast<ShapedType>(shaped.getType()).hasRank())
    return countElements(sizes(shaped));
  Value numDims = rank(shaped);
  return accumulate(numDims, index(1),
                    [&](Value dim, Value count) { return multiplySizes(count, size(shaped, dim)); });
}

// What tensor and memref ops have in common.

void Checker::checkCast(Value source, ShapedType type) const {
  if (!type.hasRank())
    return;
  Value numDims = rank(source);
  require(compare(CmpIPredicate::eq, numDims, index(type.getRank())), "has a source of another rank");
  requireShape(map_to_vector(seq(type.getRank()), [&](int64_t dim) { return size(source, dim); }), type);
}

/// If the first and the last position are in bounds, all between are.
void Checker::checkSlice(Value whole, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                         ArrayRef<OpFoldResult> strides) const {
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    Value count = index(sizes[dim]), first = index(offsets[dim]), stride = index(strides[dim]);
    Value extent = size(whole, dim);
    requireSizes(count);
    when(hasPoints(count), [&] {
      Value numSteps = fold<arith::SubIOp>(count, index(1));
      requireInBounds(first, extent);
      require(productFits(numSteps, stride), kOutOfBounds);
      requireInBounds(addProduct(first, numSteps, stride), extent); // A sum that wraps is negative.
    });
  }
}

void Checker::checkCollapse(Value source, ArrayRef<ReassociationIndices> groups) const {
  SmallVector<Value> all = sizes(source);
  for (const ReassociationIndices &group : groups)
    requireCountable(ArrayRef<Value>(all).slice(group.front(), group.size()));
  if (groups.empty())
    requireEqual(countElements(all), index(1));
}

void Checker::checkExpand(Value source, ArrayRef<ReassociationIndices> groups, ArrayRef<Value> sizes) const {
  requireSizes(sizes);
  requireShape(sizes, cast<ShapedType>(op->getResult(0).getType()));
  for (auto [dim, group] : enumerate(groups)) {
    Value count = countElements(sizes.slice(group.front(), group.size()));
    requireEqual(count, size(source, dim));
  }
  if (groups.empty())
    requireEqual(countElements(sizes), index(1));
}

void Checker::checkReshape(Value source, Value shape) const {
  auto readSize = [&](Value dim) {
    Value each = element(shape, dim);
    if (!each.getType().isIndex())
      each = create<arith::IndexCastOp>(builder.getIndexType(), each);
    requireSizes(each);
    return each;
  };
  auto type = cast<ShapedType>(op->getResult(0).getType());
  if (type.hasRank())
    requireShape(map_to_vector(seq(type.getRank()), [&](int64_t dim) { return readSize(index(dim)); }), type);
  Value numDims = size(shape, 0);
  Value count = accumulate(numDims, index(1),
                           [&](Value dim, Value soFar) { return multiplySizes(soFar, readSize(dim)); });
  requireEqual(count, countElementsOf(source));
}

LogicalResult insertRuntimeChecks(ModuleOp module) {
  SmallVector<RuntimeVerifiableOpInterface, 0> ops;
  IRRewriter builder(module.getContext());
  (void)eraseUnreachableBlocks(builder, module->getRegions());
  module.walk([&](RuntimeVerifiableOpInterface op) { ops.push_back(op); });
  checkLifetimes(module, builder);
  for (RuntimeVerifiableOpInterface op : ops) {
    builder.setInsertionPoint(op);
    op.generateRuntimeVerification(builder, op.getLoc());
  }
  checkReinterpretedBounds(module, builder);
  (void)eraseDeadOps(builder, module->getRegions());
  return success();
}

} // namespace minir::lowering
