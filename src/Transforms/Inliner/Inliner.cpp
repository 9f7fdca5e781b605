// --inline: replaces calls by the bodies that they call, simplifying each function before and after.
//
// Functions are finished bottom-up, so that what is copied is already small. A private function with one use
// is the exception: it waits for its caller, is moved rather than copied, and has its own calls inlined
// there. Each op of a long chain is then moved and simplified once, where MLIR does so once for each link.
//
// Recursive functions are never inlined, and copies are paid from a budget, so the work is linear.
#include "Transforms/Inliner/CallGraph.h"
#include "minir/IR/Verifier.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace {

struct Inliner : PassWrapper<Inliner, OperationPass<>> {
  using Function = detail::CallGraph::Function;

  StringRef getName() const override { return "Inliner"; }
  StringRef getArgument() const override { return "inline"; }
  StringRef getDescription() const override { return "Replace calls by the bodies of their callees"; }
  LogicalResult initialize(MLIRContext *context) override;
  void runOnOperation() override;

  LogicalResult run();
  LogicalResult finish(Function &caller);
  LogicalResult simplify(Function &function);
  bool inlineCallsIn(Function &caller);
  bool isWorthInlining(CallOpInterface call, Function &caller, Function &callee);
  static bool isMovable(Function &function) { return function.isDiscardable && function.numUses == 1; }

  Option<std::string> defaultPipeline{
      *this, "default-pipeline", cl::desc("Passes that simplify each function"), cl::init("canonicalize")};
  ListOption<std::string> opPipelines{*this, "op-pipelines",
                                      cl::desc("The same for one kind of function: func.func(cse)")};
  Option<unsigned> maxIterations{*this, "max-iterations",
                                 cl::desc("Most rounds of inlining and simplifying in a function"),
                                 cl::init(4)};
  Option<unsigned> threshold{*this, "inlining-threshold",
                             cl::desc("Largest callee, as a percentage of its caller's ops"), cl::init(~0u)};
  Option<unsigned> maxGrowth{*this, "max-growth",
                             cl::desc("Most ops to copy, beyond 100,000, for each op of the input"),
                             cl::init(10)};
  Statistic numInlined{this, "inlined", "Calls inlined"};

  SmallVector<OpPassManager, 1> pipelines; ///< The default one is last.
  std::optional<detail::CallGraph> graph;
  size_t budget = 0;
  bool hasReportedBudget = false;
};

LogicalResult Inliner::initialize(MLIRContext *context) {
  std::string errors;
  raw_string_ostream os(errors);
  pipelines.clear();
  for (const std::string &text : opPipelines) {
    FailureOr<OpPassManager> pipeline = parsePassPipeline(text, os);
    if (failed(pipeline))
      return emitError(UnknownLoc::get(context)) << "in op-pipelines: " << StringRef(errors).trim();
    pipelines.push_back(std::move(*pipeline));
  }
  // The default works in a program that has registered no passes.
  const std::string &text = defaultPipeline;
  pipelines.emplace_back();
  if (text == "canonicalize")
    pipelines.back().addPass(createCanonicalizerPass());
  else if (!text.empty() && failed(parsePassPipeline(text, pipelines.back(), os)))
    return emitError(UnknownLoc::get(context)) << "in default-pipeline: " << StringRef(errors).trim();
  return success();
}

void Inliner::runOnOperation() {
  if (!getOperation()->hasTrait<OpTrait::SymbolTable>()) {
    getOperation()->emitOpError("is not a symbol table, so the inliner cannot run on it");
    return signalPassFailure();
  }
  graph.emplace(getOperation());
  if (failed(run()))
    signalPassFailure();
  graph.reset();
}

LogicalResult Inliner::run() {
  constexpr size_t kBaseBudget = 100'000;
  budget = kBaseBudget;
  hasReportedBudget = false;
  graph->eraseUnused();
  for (Function *function : graph->getBottomUpOrder()) {
    if (function->op && failed(simplify(*function)))
      return failure();
    budget += function->numOps * maxGrowth;
  }
  graph->eraseUnused();

  for (Function *function : graph->getBottomUpOrder())
    if (function->op && !isMovable(*function) && failed(finish(*function)))
      return failure();
  // Those that waited for their caller in vain.
  for (Function *function : reverse(graph->getBottomUpOrder()))
    if (function->op && !function->isDone && failed(finish(*function)))
      return failure();
  graph->eraseUnused();
  return success();
}

/// Simplifying may turn an indirect call into a direct one, which takes another round.
LogicalResult Inliner::finish(Function &caller) {
  caller.isDone = true;
  for (unsigned round = 0; round < maxIterations && inlineCallsIn(caller); ++round)
    if (failed(simplify(caller)))
      return failure();
  return success();
}

LogicalResult Inliner::simplify(Function &function) {
  OpPassManager &pipeline = *find_if(pipelines, [&](OpPassManager &each) {
    return !each.getOpName() || *each.getOpName() == function.op->getName().getStringRef();
  });
  if (!pipeline.empty() && function.op->hasTrait<IsIsolatedFromAbove>()) {
    graph->countUses(function, -1);
    if (failed(runPipeline(pipeline, function.op)))
      return failure();
    graph->countUses(function, 1);
  }
  graph->measure(function);
  return success();
}

bool Inliner::isWorthInlining(CallOpInterface call, Function &caller, Function &callee) {
  // Each refusal by one of the callee's ops has cost a scan of it.
  constexpr unsigned kMaxRefusals = 16;
  if (callee.isRecursive || callee.numRefusals >= kMaxRefusals ||
      !mayInlineCall(call, callee.op, !isMovable(callee)))
    return false;
  if (threshold != ~0u && callee.numOps * 100 / caller.numOps > threshold)
    return false;
  size_t depth = callee.depth;
  for (Operation *op = call; op; op = op->getParentOp())
    ++depth;
  if (depth > kMaxRegionDepth / 2)
    return false;
  if (isMovable(callee) || callee.numOps <= budget)
    return true;
  if (!hasReportedBudget)
    call.emitWarning("this call, and perhaps others, is not inlined: the program would grow too much")
            .attachNote()
        << "the option max-growth of --inline sets the limit";
  hasReportedBudget = true;
  return false;
}

bool Inliner::inlineCallsIn(Function &caller) {
  // The last call comes first, so that no op is moved twice as blocks are split.
  SmallVector<CallOpInterface> calls;
  auto noteIfCall = [&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op))
      calls.push_back(call);
  };
  graph->walkBody(caller, noteIfCall);

  uint64_t numInlinedBefore = numInlined;
  while (!calls.empty()) {
    CallOpInterface call = calls.pop_back_val();
    Function *callee = graph->getCallee(call);
    if (!callee || !isWorthInlining(call, caller, *callee))
      continue;
    bool shouldClone = !isMovable(*callee);
    if (failed(inlineCall(call, callee->op, shouldClone, noteIfCall))) {
      ++callee->numRefusals;
      continue;
    }
    graph->countUses(call, -1);
    call.erase();
    ++numInlined;
    if (shouldClone) {
      budget -= callee->numOps;
      graph->countUses(*callee, 1);
    } else {
      graph->erase(*callee);
    }
  }
  return numInlined != numInlinedBefore;
}

} // namespace

std::unique_ptr<Pass> createInlinerPass() { return std::make_unique<Inliner>(); }

std::unique_ptr<Pass> createInlinerPass(StringRef pipeline) {
  auto pass = std::make_unique<Inliner>();
  pass->defaultPipeline = pipeline.str();
  return pass;
}

} // namespace minir
