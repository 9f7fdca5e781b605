// The primitives of the IR, on a function of 100,000 ops.
#include "Harness.h"

using namespace bench;

static func::FuncOp buildSums(MLIRContext &context) {
  return buildFunction(
      context, kNumOps / 2, [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
        return builder.create<arith::AddFOp>(loc, newer, builder.create<arith::NegFOp>(loc, older));
      });
}

MINIR_BENCHMARKS(suite) {
  Context context;
  using Function = OwningOpRef<func::FuncOp>;
  auto measureOnFunction = [&](const char *name, function_ref<void(Round &, Function &)> benchmark) {
    suite.measure(name, [&](Round &round) {
      Function function = buildSums(context);
      round.ops = kNumOps;
      benchmark(round, function);
    });
  };
  auto isWhole = [](func::FuncOp function) {
    return succeeded(verify(function)) && countOps(function) == kNumOps + 2;
  };

  measureOnFunction("create", [&](Round &round, Function &function) {
    function = nullptr;
    round.time([&] { function = buildSums(context); });
    round.require(isWhole(*function), "the function");
  });
  measureOnFunction("clone", [&](Round &round, Function &function) {
    Function copy;
    round.time([&] { copy = function->clone(); });
    round.require(isWhole(*copy), "the copy");
  });
  measureOnFunction("verify", [&](Round &round, Function &function) {
    round.time([&] { round.require(succeeded(verify(*function)), "the verdict"); });
  });
  measureOnFunction("erase",
                    [&](Round &round, Function &function) { round.time([&] { function = nullptr; }); });
  measureOnFunction("walk", [&](Round &round, Function &function) {
    size_t numSums = 0;
    round.time([&] { function->walk([&](arith::AddFOp) { ++numSums; }); });
    round.require(numSums == kNumOps / 2, "the number of sums");
  });
}
