// What the microbenchmarks share. They are written in MLIR's API, so that each builds against both libraries.
//
// A benchmark is a program that prints one line for each measurement: a name, the number of ops, the number
// of rewrites, and the best wall time and CPU time in seconds. It exits with 1 if a result is wrong.
#pragma once

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace bench {
using namespace mlir;

constexpr int kSteps = 50000, kRounds = 7;

inline void require(bool holds, const char *what) {
  if (holds)
    return;
  std::fprintf(stderr, "wrong result: %s\n", what);
  std::exit(1);
}

template <typename OpTy> int count(Operation *root) {
  int found = 0;
  root->walk([&](OpTy) { ++found; });
  return found;
}

/// Keeps the best time of the work that it is given.
class Stopwatch {
public:
  void time(auto &&work) {
    std::clock_t cpuStart = std::clock();
    auto start = std::chrono::steady_clock::now();
    work();
    wall = std::min(wall, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    cpu = std::min(cpu, double(std::clock() - cpuStart) / CLOCKS_PER_SEC);
  }
  void report(const char *name, int ops, int rewrites = 0) const {
    std::printf("%s %d %d %.9f %.9f\n", name, ops, rewrites, wall, cpu);
  }

private:
  double wall = 1e9, cpu = 1e9;
};

/// A function of `kSteps` steps. `step(builder, loc, newer, older)` makes an f32 from the last two.
func::FuncOp buildChain(MLIRContext &context, auto step) {
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Type f32 = builder.getF32Type();
  auto function = func::FuncOp::create(loc, "chain", builder.getFunctionType({f32, f32}, {f32}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToStart(body);
  Value older = body->getArgument(0), newer = body->getArgument(1);
  for (int i = 0; i < kSteps; ++i)
    older = std::exchange(newer, step(builder, loc, newer, older));
  builder.create<func::ReturnOp>(loc, newer);
  return function;
}

/// Times the greedy driver with `Pattern` on a chain, each of whose steps it must turn into one `ResultOp`.
/// `Dialects` are those needed besides arith and func.
template <typename Pattern, typename ResultOp, typename... Dialects>
void measurePattern(const char *name, auto step) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect, Dialects...>();
  RewritePatternSet patterns(&context);
  patterns.add<Pattern>(&context);
  FrozenRewritePatternSet frozen(std::move(patterns));

  Stopwatch stopwatch;
  int ops = 0;
  for (int round = 0; round < kRounds; ++round) {
    func::FuncOp function = buildChain(context, step);
    ops = count<Operation *>(function) - 2; // All but the function and its return.
    stopwatch.time([&] { require(succeeded(applyPatternsGreedily(function, frozen)), "no fixed point"); });
    require(succeeded(verify(function)), "the function does not verify");
    require(count<ResultOp>(function) == kSteps && count<Operation *>(function) == kSteps + 2,
            "not every step became one op of the expected kind");
    function->erase();
  }
  stopwatch.report(name, ops, kSteps);
}

} // namespace bench
