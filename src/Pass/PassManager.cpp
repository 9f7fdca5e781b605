// Building and running pipelines.
//
// Each pass is followed by the invalidation of analyses and by the verifier, so the next one starts from
// valid IR. Recursion follows the nesting of pipelines, never that of the input.

#include "minir/Pass/PassManager.h"
#include "Pass/AnalysisCache.h"
#include "minir/IR/Diagnostics.h"
#include "minir/IR/OpDefinition.h"
#include "minir/IR/Verifier.h"
#include "minir/Rewrite/PatternStatistics.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

namespace minir {

class detail::PipelineRunner {
public:
  explicit PipelineRunner(PassManager &manager) : manager(manager) {}

  /// Prepares `pipeline` and runs it on the op of `analyses`.
  LogicalResult start(OpPassManager &pipeline, AnalysisManager analyses) {
    Operation *op = analyses.getOperation();
    if (pipeline.getOpName() && *pipeline.getOpName() != op->getName().getStringRef())
      return emitError(op->getLoc()) << "cannot run a pipeline for '" << pipeline.getOpAnchorName()
                                     << "' on a '" << op->getName().getStringRef() << "' op";
    return failed(initialize(pipeline)) ? failure() : run(pipeline, analyses);
  }

  void printStatistics(raw_ostream &os);

private:
  using Step = OpPassManager::Step;

  /// Loads the dialects that the passes need and initializes them, unless they have run in this context.
  LogicalResult initialize(OpPassManager &pipeline) {
    MLIRContext *context = manager.getContext();
    LogicalResult result = success();
    pipeline.walkPasses([&](Pass &pass) {
      if (pass.initializedFor == context || failed(result))
        return;
      DialectRegistry dependencies;
      pass.getDependentDialects(dependencies);
      context->appendDialectRegistry(dependencies);
      for (StringRef name : dependencies.getDialectNames())
        context->getOrLoadDialect(name);
      result = pass.initialize(context);
      pass.initializedFor = succeeded(result) ? context : nullptr;
    });
    return result;
  }

  LogicalResult run(OpPassManager &pipeline, AnalysisManager analyses) {
    for (ArrayRef<Step> steps = pipeline.steps; !steps.empty();) {
      size_t numNested = find_if(steps, [](const Step &step) { return !step.nested; }) - steps.begin();
      if (failed(numNested ? runOnChildren(steps.take_front(numNested), analyses)
                           : runPass(*steps.front().pass, analyses)))
        return failure();
      steps = steps.drop_front(numNested ? numNested : 1);
    }
    return success();
  }

  LogicalResult runPass(Pass &pass, AnalysisManager analyses) {
    Operation *op = analyses.getOperation();
    if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return op->emitOpError() << "is not known to be isolated from above, so no pass can run on it";
    if (!pass.canScheduleOn(op))
      return op->emitOpError() << "is not an op that the pass '" << pass.getName() << "' can run on";

    PassExecutionState state{op, analyses, *this};
    auto restoreState = make_scope_exit([&pass, outer = pass.state] { pass.state = outer; });
    pass.state = &state;
    for (auto &instrumentation : manager.instrumentations)
      instrumentation->runBeforePass(&pass, op);
    runAndCount(pass);
    analyses.invalidate(state.preserved);
    if (!state.preserved.isAll()) {
      ++numChanges;
      state.failed = state.failed || (manager.verifyPasses && failed(verify(op)));
    }
    for (auto &instrumentation : reverse(manager.instrumentations))
      state.failed ? instrumentation->runAfterPassFailed(&pass, op)
                   : instrumentation->runAfterPass(&pass, op);

    return failure(state.failed);
  }

  void runAndCount(Pass &pass) {
    if (!manager.statisticsStream)
      return pass.runOnOperation();
    std::unique_ptr<PatternStatistics> &statistics = patternStatistics[&pass];
    if (!statistics)
      statistics = std::make_unique<PatternStatistics>();
    ScopedRewriteObserver counting(manager.getContext(), *statistics);
    pass.runOnOperation();
  }

  /// Runs adjacent nested pipelines. A failure on one child does not spare the others, so all errors are
  /// seen.
  LogicalResult runOnChildren(ArrayRef<Step> steps, AnalysisManager analyses) {
    Operation *op = analyses.getOperation();
    size_t changesBefore = numChanges;
    bool anyFailed = false;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Operation &child : block)
          anyFailed |= any_of(steps, [&](const Step &step) {
            return appliesTo(*step.nested, &child) && failed(run(*step.nested, analyses.nest(&child)));
          });
    if (anyFailed || numChanges == changesBefore)
      return failure(anyFailed);
    analyses.invalidate({});
    // The children are verified already, but not their relations, such as calls.
    return manager.verifyPasses ? verify(op) : success();
  }

  static bool appliesTo(OpPassManager &pipeline, Operation *op) {
    if (std::optional<StringRef> name = pipeline.getOpName())
      return *name == op->getName().getStringRef();
    return op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
           all_of(pipeline.steps, [&](Step &step) { return !step.pass || step.pass->canScheduleOn(op); });
  }

  PassManager &manager;
  /// How many runs of a pass may have changed the IR.
  size_t numChanges = 0;
  DenseMap<Pass *, std::unique_ptr<PatternStatistics>> patternStatistics;
};

// Pass

detail::PassExecutionState &Pass::getPassState() {
  if (!state)
    reportFatalError("a pass has an op and a context only while it runs");
  return *state;
}

bool Pass::canScheduleOn(Operation *op) const { return !opName || *opName == op->getName().getStringRef(); }

LogicalResult Pass::runPipeline(OpPassManager &pipeline, Operation *op) {
  return getPassState().runner.start(pipeline, getAnalysisManager().nest(op));
}

LogicalResult Pass::initializeOptions(StringRef text, PassErrorHandler errorHandler) {
  return detail::parsePassOptions(*this, text, errorHandler);
}

std::unique_ptr<Pass> Pass::clonePass() const {
  reportFatalError("the pass '" + getName().str() + "' cannot be cloned: override clonePass");
}

std::unique_ptr<Pass> Pass::clone() const {
  std::unique_ptr<Pass> copy = clonePass();
  copy->copyOptionValuesFrom(*this);
  return copy;
}

void Pass::printAsTextualPipeline(raw_ostream &os) const {
  if (getArgument().empty())
    os << "unknown<" << getName() << ">";
  os << getArgument();
  PassOptions::print(os);
}

// OpPassManager

OpPassManager::OpPassManager(StringRef anchor, Nesting nesting) : anchor(anchor.str()), nesting(nesting) {}
OpPassManager::OpPassManager(const OpPassManager &other) : anchor(other.anchor), nesting(other.nesting) {
  for (const Step &step : other.steps)
    steps.push_back({step.pass, step.nested ? std::make_unique<OpPassManager>(*step.nested) : nullptr});
}
OpPassManager::OpPassManager(OpPassManager &&) noexcept = default;
OpPassManager &OpPassManager::operator=(OpPassManager &&) noexcept = default;
OpPassManager::~OpPassManager() = default;
void OpPassManager::clear() { steps.clear(); }

std::optional<StringRef> OpPassManager::getOpName() const {
  if (getOpAnchorName() == getAnyOpAnchorName())
    return std::nullopt;
  return getOpAnchorName();
}

void OpPassManager::addPass(std::unique_ptr<Pass> pass) {
  std::optional<StringRef> wanted = pass->getOpName();
  if (!wanted || !getOpName() || *wanted == *getOpName())
    steps.push_back({std::move(pass), nullptr});
  else if (nesting == Nesting::Implicit)
    nest(*wanted).addPass(std::move(pass));
  else
    reportFatalError("the pass '" + pass->getName().str() + "' runs on '" + wanted->str() + "', not on '" +
                     anchor + "': add it with addNestedPass");
}

OpPassManager &OpPassManager::nest(StringRef opName) {
  steps.push_back({nullptr, std::make_unique<OpPassManager>(opName, nesting)});
  return *steps.back().nested;
}

void OpPassManager::walkPasses(function_ref<void(Pass &)> visit) const {
  for (const Step &step : steps)
    step.pass ? visit(*step.pass) : step.nested->walkPasses(visit);
}

void OpPassManager::getDependentDialects(DialectRegistry &registry) const {
  walkPasses([&](Pass &pass) { pass.getDependentDialects(registry); });
}

void OpPassManager::printAsTextualPipeline(raw_ostream &os) const {
  os << anchor << '(';
  for (const Step &step : steps) {
    os << (&step == &steps.front() ? "" : ",");
    step.pass ? step.pass->printAsTextualPipeline(os) : step.nested->printAsTextualPipeline(os);
  }
  os << ')';
}

void OpPassManager::dump() const {
  printAsTextualPipeline(errs());
  errs() << '\n';
}

// PassManager

PassManager::PassManager(MLIRContext *context, StringRef anchor, Nesting nesting)
    : OpPassManager(anchor, nesting), context(context) {}
PassManager::PassManager(OperationName anchor, Nesting nesting)
    : PassManager(anchor.getContext(), anchor.getStringRef(), nesting) {}
PassManager::PassManager(PassManager &&) noexcept = default;
PassManager &PassManager::operator=(PassManager &&) noexcept = default;
PassManager::~PassManager() = default;

void detail::PipelineRunner::printStatistics(raw_ostream &os) {
  os << "===- Pass statistics report -===\n";
  manager.walkPasses([&](Pass &pass) {
    os << pass.getName() << '\n';
    for (Pass::Statistic *statistic : pass.getStatistics())
      os << "  (S) " << statistic->getValue() << ' ' << statistic->getName() << " - " << statistic->getDesc()
         << '\n';
    if (auto patterns = patternStatistics.find(&pass); patterns != patternStatistics.end())
      patterns->second->print(os);
  });
}

LogicalResult PassManager::run(Operation *op) {
  detail::AnalysisCache cache(op, nullptr);
  detail::PipelineRunner runner(*this);
  LogicalResult result = runner.start(*this, AnalysisManager(&cache));
  if (statisticsStream)
    runner.printStatistics(*statisticsStream);
  return result;
}

void PassManager::addInstrumentation(std::unique_ptr<PassInstrumentation> instrumentation) {
  instrumentations.push_back(std::move(instrumentation));
}

} // namespace minir
