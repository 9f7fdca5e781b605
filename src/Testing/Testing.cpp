// Running a test's text, and showing how two outcomes differ.
#include "minir/Testing.h"

#include "Rewrite/NotChecked.h"
#include "minir/IR/Verifier.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Support/STLExtras.h"

namespace minir::testing {

static SmallVector<StringRef> splitLines(StringRef text) {
  SmallVector<StringRef> lines;
  for (; !text.empty(); text = text.split('\n').second)
    lines.push_back(text.split('\n').first);
  return lines;
}

/// Walks both texts. Where they part, it skips the fewest lines that bring them together again.
static std::string diffLines(ArrayRef<StringRef> expected, ArrayRef<StringRef> actual) {
  auto findReunion = [&]() -> std::pair<size_t, size_t> {
    for (size_t skipped = 1; skipped < expected.size() + actual.size(); ++skipped)
      for (size_t i = 0; i <= skipped && i < expected.size(); ++i)
        if (skipped - i < actual.size() && expected[i] == actual[skipped - i])
          return {i, skipped - i};
    return {expected.size(), actual.size()};
  };
  std::string diff;
  auto take = [&](const char *mark, ArrayRef<StringRef> &lines, size_t count) {
    for (StringRef line : lines.take_front(count))
      diff += mark + line.str() + "\n";
    lines = lines.drop_front(count);
  };
  while (!expected.empty() || !actual.empty()) {
    if (!expected.empty() && !actual.empty() && expected.front() == actual.front()) {
      take("  ", expected, 1);
      actual = actual.drop_front();
    } else {
      auto [numMissing, numExtra] = findReunion();
      take("- ", expected, numMissing);
      take("+ ", actual, numExtra);
    }
  }
  return diff;
}

bool Outcome::operator==(const Outcome &expected) const {
  comparison = expected.comparison = "";
  if (!succeeded || !expected.succeeded)
    return false;
  for (auto [one, other] : {std::pair(this, &expected), std::pair(&expected, this)}) {
    if (!one->isByFoldsAlone || other->numFolds != 0)
      continue;
    one->comparison = "a run in which none of the patterns applied: the driver's folds alone made\n" +
                      one->text +
                      "\nIf that is what you expect, compare with rewrite(text), which has no patterns.";
    return false;
  }
  if (text == expected.text)
    return true;
  comparison = diffLines(splitLines(expected.text), splitLines(text));
  expected.comparison = "(lines with - are only on the right, lines with + only on the left)";
  return false;
}

unsigned Outcome::timesFired(StringRef pattern) const {
  return count_if(firedPatterns,
                  [&](StringRef name) { return name == pattern || name.ends_with("::" + pattern.str()); });
}

std::string Outcome::describe() const {
  if (!succeeded)
    return "a failed run:\n" + diagnostics;
  return comparison.empty() ? text : comparison;
}

/// Notes in an outcome what fires.
struct detail::Runner final : RewriteObserver {
  explicit Runner(Outcome &outcome) : outcome(outcome) {}
  static void markAsByFoldsAlone(Outcome &outcome) { outcome.isByFoldsAlone = true; }

  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override {
    if (succeeded && step.kind == RewriteStep::Kind::Pattern) {
      ++outcome.numRewrites;
      outcome.firedPatterns.push_back(step.name.str());
    }
    outcome.numFolds += succeeded && step.kind == RewriteStep::Kind::Fold;
    return success();
  }

  Outcome &outcome;
};

Outcome detail::run(StringRef text, Setup setup, function_ref<LogicalResult(ModuleOp)> action) {
  MLIRContext context;
  context.setChecks(MLIRContext::Checks::All);
  context.allowUnregisteredDialects();
  registerAllDialects(context);
  context.loadAllAvailableDialects();
  setup(context);

  Outcome outcome;
  Runner runner(outcome);
  ScopedRewriteObserver watching(&context, runner);
  std::string diagnostics;
  raw_string_ostream stream(diagnostics);
  SourceDiagnosticHandler printer(&context, stream);
  printer.addSource("input", text);
  bool sawError = false;
  ScopedDiagnosticHandler watcher(&context, [&](Diagnostic &diagnostic) {
    sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Warning &&
                StringRef(diagnostic.str()).contains(minir::detail::kNotChecked);
    return failure();
  });

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context, "input");
  outcome.succeeded =
      module && (!action || succeeded(action(*module))) && !sawError && succeeded(verify(*module));
  if (outcome.succeeded) {
    raw_string_ostream os(outcome.text);
    module->print(os, OpPrintingFlags().useLocalScope().assumeVerified());
  }
  outcome.diagnostics = diagnostics;
  return outcome;
}

static LogicalResult rewriteToTheEnd(ModuleOp module, const FrozenRewritePatternSet &patterns,
                                     const GreedyRewriteConfig &config) {
  GreedyOutcome outcome = rewriteGreedily(module, patterns, config);
  if (outcome == GreedyOutcome::LimitReached)
    return module.emitError() << "the patterns still changed the IR in the last iteration allowed";
  return success(outcome == GreedyOutcome::Converged);
}

Outcome detail::runPatterns(StringRef text, Setup setup,
                            function_ref<void(RewritePatternSet &, GreedyRewriteConfig &)> populate) {
  bool hasPatterns = false;
  auto runDriver = [&](bool patternsGoFirst) {
    return run(text, setup, [&](ModuleOp module) -> LogicalResult {
      RewritePatternSet patterns(module.getContext());
      GreedyRewriteConfig config;
      populate(patterns, config);
      hasPatterns = !patterns.getNativePatterns().empty();
      FrozenRewritePatternSet frozen(std::move(patterns));
      if (patternsGoFirst &&
          failed(rewriteToTheEnd(module, frozen, GreedyRewriteConfig(config).enableFolding(false))))
        return failure();
      return rewriteToTheEnd(module, frozen, config);
    });
  };
  auto isByFoldsAlone = [&](const Outcome &outcome) {
    return outcome.succeeded && hasPatterns && outcome.numRewrites == 0 && outcome.numFolds != 0;
  };

  // The driver folds an op before it tries patterns, so a pattern for `x + 0` would never be put to the test.
  Outcome outcome = runDriver(/*patternsGoFirst=*/false);
  if (isByFoldsAlone(outcome))
    outcome = runDriver(/*patternsGoFirst=*/true);
  if (isByFoldsAlone(outcome))
    Runner::markAsByFoldsAlone(outcome);
  return outcome;
}

Outcome detail::runPipeline(StringRef text, Setup setup, StringRef pipeline) {
  registerAllPasses();
  return run(text, setup, [&](ModuleOp module) -> LogicalResult {
    auto passes = PassManager::on<ModuleOp>(module.getContext(), PassManager::Nesting::Implicit);
    std::string problem;
    raw_string_ostream errors(problem);
    if (failed(parsePassPipeline(pipeline, passes, errors)))
      return emitError(UnknownLoc::get(module.getContext())) << "bad pipeline: " << problem;
    return passes.run(module);
  });
}

} // namespace minir::testing
