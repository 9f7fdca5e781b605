#include "Printed.h"

#include <random>

using namespace minir;

namespace {

struct AffineFixture {
  AffineFixture() {
    bindDims(&context, d0, d1, d2);
    bindSymbols(&context, s0, s1);
  }
  unsigned below(unsigned limit) { return random() % limit; }

  /// A random expression, with its value at `point` computed without the library.
  std::pair<AffineExpr, int64_t> makeExpr(unsigned depth, ArrayRef<int64_t> point) {
    if (depth == 0) {
      unsigned dim = below(3);
      return {getAffineDimExpr(dim, &context), point[dim]};
    }
    auto [expr, value] = makeExpr(depth - 1, point);
    int64_t c = 1 + below(8), remainder = (value % c + c) % c;
    switch (below(7)) {
    case 0:
      return {expr * (c - 4), value * (c - 4)};
    case 1:
      return {c + expr, c + value};
    case 2:
      return {expr % c, remainder};
    case 3:
      return {expr.floorDiv(c), (value - remainder) / c};
    case 4:
      return {expr.ceilDiv(c), (value - remainder) / c + (remainder != 0)};
    default:
      auto [other, otherValue] = makeExpr(below(depth), point);
      return {expr + other, value + otherValue};
    }
  }

  AffineMap makeDimMap(unsigned numDims, unsigned numResults) {
    SmallVector<unsigned> targets;
    while (targets.size() < numResults)
      targets.push_back(below(numDims));
    return AffineMap::getMultiDimMapWithTargets(numDims, targets, &context);
  }

  MLIRContext context;
  AffineExpr d0, d1, d2, s0, s1;
  std::mt19937 random{2024};
};

} // namespace

TEST_CASE_METHOD(AffineFixture, "affine operators simplify as MLIR's do", "[data]") {
  CHECK(printed(2 + d0 + 3) == "d0 + 5");
  CHECK(printed(s0 + d1 + 1 + d0) == "d1 + s0 + d0 + 1");
  CHECK(printed(d0 * 2 + d0 * 3) == "d0 * 5");
  CHECK(printed(d0 - d0) == "0");
  CHECK(printed(d0 - d0.floorDiv(4) * 4) == "d0 mod 4");
  CHECK(printed(d0 + d1 - d1.floorDiv(4) * 4) == "d0 + d1 mod 4");
  CHECK(printed((d0 * 6 + d1).floorDiv(3)) == "d0 * 2 + d1 floordiv 3");
  CHECK(printed((d0 * 6 + d1) % 3) == "d1 mod 3");
  CHECK(printed(d0 % 6 % 3) == "d0 mod 3");
}

TEST_CASE_METHOD(AffineFixture, "flattening gathers terms that lie apart", "[data]") {
  CHECK(printed(simplifyAffineExpr(d1 + d0 * 2 + s0 - d1, 3, 2)) == "d0 * 2 + s0");
  CHECK(printed(simplifyAffineExpr((d0 * 2 + 4).ceilDiv(4), 3, 2)) == "(d0 + 2) ceildiv 2");
  CHECK(printed(simplifyAffineExpr((d0 * s0 + s0).floorDiv(s0), 3, 2)) == "d0 + 1");
}

TEST_CASE_METHOD(AffineFixture, "what would overflow or divide by zero is not folded", "[data]") {
  AffineExpr max = getAffineConstantExpr(INT64_MAX, &context),
             min = getAffineConstantExpr(INT64_MIN, &context);
  for (AffineExpr expr :
       {max + 1, max * 2, min.floorDiv(-1), max.ceilDiv(0), max % 0, d0 * max * 2, d0 + max + max}) {
    CHECK(!expr.evaluate({1}));
    CHECK(simplifyAffineExpr(expr, 1, 0) == expr);
  }
}

TEST_CASE_METHOD(AffineFixture, "simplification keeps the value of random expressions", "[data]") {
  for (int round = 0; round < 3000; ++round) {
    int64_t point[] = {int64_t(below(41)) - 20, int64_t(below(41)) - 20, below(1000)};
    auto [expr, value] = makeExpr(1 + below(6), point);
    INFO(printed(expr));
    REQUIRE(expr.evaluate(point) == value);
    REQUIRE(simplifyAffineExpr(expr, 3, 0).evaluate(point) == value);
    REQUIRE(value % std::max<int64_t>(expr.getLargestKnownDivisor(), 1) == 0);
  }
}

TEST_CASE_METHOD(AffineFixture, "an expression knows its size without being walked", "[data]") {
  AffineExpr expr = d0;
  for (int i = 0; i < 100; ++i)
    expr = expr.floorDiv(2) + expr.ceilDiv(3);
  CHECK(expr.getDepth() == 201);
  CHECK(expr.getTreeSize() > uint64_t(1) << 60);
  CHECK((d0 + d1 * 2).getTreeSize() == 5);
}

TEST_CASE_METHOD(AffineFixture, "maps of plain dimensions compose and invert as general maps do", "[data]") {
  for (int round = 0; round < 2000; ++round) {
    AffineMap inner = makeDimMap(1 + below(4), 1 + below(4)),
              outer = makeDimMap(inner.getNumResults(), below(5));
    INFO(printed(outer) << " after " << printed(inner));
    REQUIRE(outer.compose(inner) ==
            outer.replaceDimsAndSymbols(inner.getResults(), {}, inner.getNumDims(), 0));

    unsigned numUsed = compressUnusedDims(inner).getNumDims();
    REQUIRE(inner.isProjectedPermutation() == (numUsed == inner.getNumResults()));
    AffineMap inverse = inversePermutation(inner);
    REQUIRE(bool(inverse) == (numUsed == inner.getNumDims()));
    if (inverse)
      REQUIRE(inverse.replaceDimsAndSymbols(inner.getResults(), {}, inner.getNumDims(), 0).isIdentity());
  }
}

TEST_CASE_METHOD(AffineFixture, "composing and concatenating keep the symbols of each map apart", "[data]") {
  AffineMap outer = AffineMap::get(1, 1, d0 + s0), inner = AffineMap::get(2, 1, d1 * s0);
  CHECK(printed(outer.compose(inner)) == "(d0, d1)[s0, s1] -> (d1 * s1 + s0)");
  CHECK(printed(concatAffineMaps({outer, inner}, &context)) == "(d0, d1)[s0, s1] -> (d0 + s0, d1 * s1)");
  CHECK(printed(inversePermutation(AffineMap::get(2, 0, {d0 + d1, d1, d1, d0}, &context))) ==
        "(d0, d1, d2, d3) -> (d3, d1)");
}

TEST_CASE_METHOD(AffineFixture, "a map folds the results whose inputs are constant", "[data]") {
  AffineMap map = AffineMap::get(2, 1, {d0.floorDiv(s0), d1 + 1}, &context);
  Builder b(&context);
  CHECK(printed(map.partialConstantFold({b.getIndexAttr(-7), nullptr, b.getIndexAttr(2)})) ==
        "(d0, d1)[s0] -> (-4, d1 + 1)");
  SmallVector<Attribute> results;
  CHECK(failed(map.constantFold({b.getIndexAttr(1), b.getIndexAttr(1), b.getIndexAttr(0)}, results)));
  REQUIRE(succeeded(map.constantFold({b.getIndexAttr(9), b.getIndexAttr(1), b.getIndexAttr(2)}, results)));
  CHECK(results[0] == b.getIndexAttr(4));
}
