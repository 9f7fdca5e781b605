// What the benchmarks in MLIR's API share. Each builds against both libraries.
//
// Their input is a *chain*: one step, written as a function, whose body is repeated with each copy taking the
// results of the one before as its first arguments.
#pragma once

#include "minir/Benchmark/Suite.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <map>

namespace bench {
using namespace mlir;
using minir::benchmark::Round;
using minir::benchmark::Suite;

/// About how many ops a chain has.
constexpr size_t kNumOps = 100000;

struct Context : MLIRContext {
  Context() : MLIRContext(Threading::DISABLED) {
    loadDialect<arith::ArithDialect, func::FuncDialect, scf::SCFDialect>();
  }
};

/// All ops in `root`, or those of one name.
inline size_t countOps(Operation *root, StringRef name = "") {
  size_t found = 0;
  root->walk([&](Operation *op) { found += name.empty() || op->getName().getStringRef() == name; });
  return found;
}

/// A function of `numSteps` steps, made op by op. `step(builder, loc, newer, older)` makes an f32 from the
/// last two.
func::FuncOp buildFunction(MLIRContext &context, size_t numSteps, auto step) {
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Type f32 = builder.getF32Type();
  auto function = func::FuncOp::create(loc, "chain", builder.getFunctionType({f32, f32}, {f32}));
  builder.setInsertionPointToStart(function.addEntryBlock());
  Value older = function.getArgument(0), newer = function.getArgument(1);
  for (size_t i = 0; i < numSteps; ++i) {
    Value next = step(builder, loc, newer, older);
    older = newer;
    newer = next;
  }
  builder.create<func::ReturnOp>(loc, newer);
  return function;
}

struct Chain {
  /// The step is the last function of `text`.
  Chain(MLIRContext &context, StringRef text) : module(parseSourceString<ModuleOp>(text, &context)) {
    if (!module)
      std::exit(1);
    Block &body = cast<func::FuncOp>(module->getBody()->back()).front();
    SmallVector<Operation *> step;
    size_t opsPerStep = 0;
    for (Operation &op : body.without_terminator()) {
      step.push_back(&op);
      opsPerStep += countOps(&op);
    }
    Operation *terminator = body.getTerminator();
    SmallVector<Value> results(terminator->getOperands());
    OpBuilder builder(terminator);
    for (; numSteps * opsPerStep < kNumOps; ++numSteps) {
      IRMapping mapping;
      mapping.map(body.getArguments().take_front(results.size()), terminator->getOperands());
      for (Operation *op : step)
        builder.clone(*op, mapping);
      for (unsigned i = 0; i < results.size(); ++i)
        terminator->setOperand(i, mapping.lookup(results[i]));
    }
  }

  OwningOpRef<ModuleOp> module;
  size_t numSteps = 1;
};

struct Workload {
  const char *name;
  const char *step;
  /// How many ops of each name a step must be left with.
  std::map<const char *, size_t> leaves;
  size_t rewritesPerStep = 1;
};

/// Times `work` on the workload's chain, and checks what it leaves.
inline void measure(Suite &suite, MLIRContext &context, const Workload &workload,
                    function_ref<LogicalResult(ModuleOp)> work) {
  suite.measure(workload.name, [&](Round &round) {
    Chain chain(context, workload.step);
    ModuleOp module = *chain.module;
    round.ops = countOps(module);
    round.rewrites = chain.numSteps * workload.rewritesPerStep;
    round.time([&] { round.require(succeeded(work(module)), "it failed"); });
    round.require(succeeded(verify(module)), "the IR is invalid");
    for (auto [name, count] : workload.leaves)
      round.require(countOps(module, name) == count * chain.numSteps, std::string("the number of ") + name);
  });
}

/// Times the greedy driver, as it is set by default.
inline void measure(Suite &suite, const Workload &workload, RewritePatternSet patterns) {
  MLIRContext &context = *patterns.getContext();
  FrozenRewritePatternSet frozen(std::move(patterns));
  measure(suite, context, workload, [&](ModuleOp module) { return applyPatternsGreedily(module, frozen); });
}

/// The same for one pattern that is a function.
template <class OpT>
void measure(Suite &suite, const Workload &workload, LogicalResult (*pattern)(OpT, PatternRewriter &)) {
  Context context;
  RewritePatternSet patterns(&context);
  patterns.add(pattern);
  measure(suite, workload, std::move(patterns));
}

} // namespace bench
