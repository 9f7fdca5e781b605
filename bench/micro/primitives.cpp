// The primitives of the IR, on a function of 100,000 ops.
#include "Harness.h"

using namespace bench;

static func::FuncOp buildFunction(MLIRContext &context) {
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Type f32 = builder.getF32Type();
  auto function = func::FuncOp::create(loc, "chain", builder.getFunctionType({f32, f32}, {f32}));
  builder.setInsertionPointToStart(function.addEntryBlock());
  Value older = function.getArgument(0), newer = function.getArgument(1);
  for (size_t i = 0; i < kNumOps / 2; ++i) {
    Value negated = builder.create<arith::NegFOp>(loc, older);
    older = newer;
    newer = builder.create<arith::AddFOp>(loc, newer, negated);
  }
  builder.create<func::ReturnOp>(loc, newer);
  return function;
}

MINIR_BENCHMARKS(suite) {
  Context context;
  using Function = OwningOpRef<func::FuncOp>;
  auto measureOnFunction = [&](const char *name, function_ref<void(Round &, Function &)> benchmark) {
    suite.measure(name, [&](Round &round) {
      Function function = buildFunction(context);
      round.ops = kNumOps;
      benchmark(round, function);
    });
  };
  auto isWhole = [](func::FuncOp function) {
    return succeeded(verify(function)) && countOps(function) == kNumOps + 2;
  };

  measureOnFunction("create", [&](Round &round, Function &function) {
    function = nullptr;
    round.time([&] { function = buildFunction(context); });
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
