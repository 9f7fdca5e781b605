// The loop transformations as functions, and the dependence test against trying every pair of iterations.
#include "minir/Dialect/Affine/LoopUtils.h"

#include "Catch.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Support/STLExtras.h"
#include "minir/Testing.h"

#include <fmt/format.h>

namespace loop_utils_test {
using namespace minir;
using namespace minir::affine;
using namespace minir::testing;

std::string inFunction(const std::string &body) {
  return "func.func @f(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %x: i32, %n: index) {\n" + body +
         "\nreturn }";
}

std::string storeTo(const std::string &element) {
  return "affine.store %x, " + element + " : memref<?x?xi32>\n";
}

/// Hands the outermost loops of the function to `action`, and gives the IR that it leaves.
template <class Action> Outcome withLoops(const std::string &body, Action action) {
  return transform(inFunction(body), [&](ModuleOp module) {
    return action(to_vector(cast<func::FuncOp>(module.getBody()->front()).front().getOps<AffineForOp>()));
  });
}
using Loops = SmallVector<AffineForOp>;

TEST_CASE("buildAffineLoopNest makes a loop for each bound", "[loops]") {
  auto build = [](ModuleOp module) {
    auto function = cast<func::FuncOp>(module.getBody()->front());
    OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
    buildAffineLoopNest(builder, function.getLoc(), ArrayRef<int64_t>{0, 1}, {4, 8}, {1, 2},
                        [&](OpBuilder &body, Location loc, ValueRange indices) {
                          body.create<AffineStoreOp>(loc, function.getArgument(2), function.getArgument(0),
                                                     indices);
                        });
  };
  CHECK(transform(inFunction(""), build) ==
        ir(inFunction("affine.for %i = 0 to 4 { affine.for %j = 1 to 8 step 2 {" + storeTo("%a[%i, %j]") +
                      "} }")));
}

TEST_CASE("loopUnrollByFactor shows each copy to its callback", "[loops]") {
  auto unroll = [](Loops loops) {
    return loopUnrollByFactor(loops[0], 2, [](unsigned copy, Operation *op, OpBuilder builder) {
      op->setAttr("copy", builder.getI64IntegerAttr(copy));
    });
  };
  CHECK(withLoops(R"(affine.for %i = 0 to 4 { "t.op"() : () -> () })", unroll) ==
        ir(inFunction(R"(affine.for %i = 0 to 4 step 2 { "t.op"() {copy = 0} : () -> ()
                                                         "t.op"() {copy = 1} : () -> () })")));
}

TEST_CASE("loopUnrollFull leaves no loop", "[loops]") {
  CHECK(withLoops(R"(affine.for %i = 3 to 8 step 4 { "t.op"() : () -> () })", [](Loops loops) {
          return loopUnrollFull(loops[0]);
        }) == ir(inFunction(R"("t.op"() : () -> () "t.op"() : () -> ())")));
}

TEST_CASE("a loop that cannot be unrolled stays as it is, with a reason", "[loops]") {
  auto [bounds, factor, reason] = GENERATE(table<std::string, uint64_t, std::string>({
      {"0 to 8", 0, "the factor is 0"},
      {"0 to 3", 4, "fewer iterations than the factor"},
      {"0 to 1000000000000", 1000000000000, "more than 1,000,000 ops"},
      {"0 to %n step 4611686018427387904", 4, "the step would overflow"},
      {"0 to min affine_map<()[n] -> (n, 9)>()[%n]", 4, "a min or a max"},
  }));
  std::string body = "affine.for %i = " + bounds + " {" + storeTo("%a[%i, 0]") + "}";
  auto refuse = [factor = factor, reason = reason](Loops loops) {
    Obstacle obstacle = whyNotUnrolled(loops[0], factor);
    CHECK((obstacle && contains(obstacle.reason, reason)));
    CHECK(failed(loopUnrollByFactor(loops[0], factor)));
  };
  CHECK(withLoops(body, refuse) == ir(inFunction(body)));
}

TEST_CASE("tilePerfectlyNested gives the loops over tiles, and then those in one", "[loops]") {
  auto tile = [](Loops band) {
    Loops nest;
    CHECK(failed(tilePerfectlyNested(band, {0})));
    CHECK(succeeded(tilePerfectlyNested(band, {4}, &nest)));
    CHECK(nest == Loops{band[0]->getParentOfType<AffineForOp>(), band[0]});
  };
  CHECK(withLoops("affine.for %i = 0 to %n {" + storeTo("%a[%i, 0]") + "}", tile) ==
        ir(inFunction(R"(
    affine.for %t = 0 to %n step 4 {
      affine.for %i = affine_map<(t) -> (t)>(%t) to min affine_map<(t)[n] -> (t + 4, n)>(%t)[%n] {)" +
                      storeTo("%a[%i, 0]") + "} }")));
}

TEST_CASE("arguments may overlap unless they are assumed not to", "[loops]") {
  std::string body = "affine.for %i = 0 to 8 {" + storeTo("%a[%i, 0]") + "} affine.for %i = 0 to 8 {" +
                     storeTo("%b[%i, 0]") + "}";
  auto ask = [](Loops loops) {
    BufferAliases wary,
        trusting = BufferAliases::assumingDistinctArguments(loops[0]->getParentOfType<ModuleOp>());
    CHECK(StringRef(whyNotFused(loops[0], loops[1], wary).reason) == "two buffers may overlap");
    CHECK(!whyNotFused(loops[0], loops[1], trusting));
    CHECK(whyNotFused(loops[1], loops[0], trusting));
  };
  CHECK(withLoops(body, ask).succeeded);
}

TEST_CASE("the dependence test misses no dependence, and is exact for equal factors", "[loops]") {
  // One loop writes a[p * i], and the next a[q * j + r]. They may not be fused if those meet with i > j.
  constexpr int64_t kEnd = 7;
  int64_t step = GENERATE(1, 2), p = GENERATE(-1, 0, 1, 2), q = GENERATE(0, 1, 2);
  for (int64_t r : {-3, -1, 0, 1, 2, 7, 13}) {
    bool meet = false;
    for (int64_t j = 0; j < kEnd; j += step)
      for (int64_t i = j + step; i < kEnd; i += step)
        meet |= p * i == q * j + r;
    std::string loop = fmt::format("affine.for %i = 0 to {} step {} {{", kEnd, step);
    std::string body = fmt::format("{0}{1}}}{0}{2}}}", loop, storeTo(fmt::format("%a[%i * {} + 50, 0]", p)),
                                   storeTo(fmt::format("%a[%i * {} + {}, 0]", q, r + 50)));
    INFO(body);
    auto ask = [&](Loops loops) {
      BufferAliases aliases;
      bool isRefused = bool(whyNotFused(loops[0], loops[1], aliases));
      CHECK((p == q ? isRefused == meet : isRefused || !meet));
    };
    CHECK(withLoops(body, ask).succeeded);
  }
}

TEST_CASE("a load that a graph region feeds to itself stays", "[loops]") {
  std::string cycle = inFunction(R"("t.graph"() ({ affine.store %y, %a[0, 0] : memref<?x?xi32>
                                                   %y = affine.load %a[0, 0] : memref<?x?xi32> }) : () -> ())");
  CHECK(rewrite(cycle, "affine-scalrep") == ir(cycle));
}

TEST_CASE("a loop whose last tile would end past the greatest index is not tiled", "[loops]") {
  std::string loop = inFunction("affine.for %i = 9223372036854775707 to 9223372036854775807 {}");
  CHECK(rewrite(loop, "affine-loop-tile{tile-size=32}") == ir(loop));
}

TEST_CASE("an end of an interval that overflows has no bound", "[loops]") {
  Interval sum = Interval{1, INT64_MAX - 1} + Interval{2, 2}, product = Interval{-3, INT64_MAX / 2 + 1} * -4;
  CHECK((sum.low == 3 && sum.high == INT64_MAX));
  CHECK((product.low == INT64_MIN && product.high == 12));
}

} // namespace loop_utils_test
