// The primitives of the IR, on a function of 100,000 ops.
#include "Harness.h"

using namespace bench;

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  auto step = [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
    return builder.create<arith::AddFOp>(loc, newer, builder.create<arith::NegFOp>(loc, older));
  };

  Stopwatch create, walk, check, clone, erase;
  for (int round = 0; round < kRounds; ++round) {
    func::FuncOp function;
    Operation *copy = nullptr;
    create.time([&] { function = buildChain(context, step); });
    walk.time([&] { require(count<arith::AddFOp>(function) == kSteps, "walk"); });
    check.time([&] { require(succeeded(verify(function)), "verify"); });
    clone.time([&] { copy = function->clone(); });
    erase.time([&] { function->erase(); });
    require(succeeded(verify(copy)) && count<arith::NegFOp>(copy) == kSteps, "clone");
    copy->erase();
  }
  create.report("create", 2 * kSteps);
  clone.report("clone", 2 * kSteps);
  check.report("verify", 2 * kSteps);
  erase.report("erase", 2 * kSteps);
  walk.report("walk", 2 * kSteps);
}
