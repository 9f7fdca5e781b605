// Running a test's text, and showing how two outcomes differ.
#include "minir/Testing.h"

#include "minir/IR/Verifier.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"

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
  if (text == expected.text)
    return true;
  comparison = diffLines(splitLines(expected.text), splitLines(text));
  expected.comparison = "(lines with - are only on the right, lines with + only on the left)";
  return false;
}

std::string Outcome::describe() const {
  if (!succeeded)
    return "a failed run:\n" + diagnostics;
  return comparison.empty() ? text : comparison;
}

Outcome detail::run(StringRef text, Setup setup, function_ref<LogicalResult(ModuleOp)> action) {
  MLIRContext context;
  context.setChecks(MLIRContext::Checks::All);
  context.allowUnregisteredDialects();
  registerAllDialects(context);
  context.loadAllAvailableDialects();
  setup(context);

  Outcome outcome;
  std::string diagnostics;
  raw_string_ostream stream(diagnostics);
  SourceDiagnosticHandler printer(&context, stream);
  printer.addSource("input", text);
  bool sawError = false;
  ScopedDiagnosticHandler watcher(&context, [&](Diagnostic &diagnostic) {
    sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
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

Outcome detail::runPatterns(StringRef text, Setup setup,
                            function_ref<void(RewritePatternSet &, GreedyRewriteConfig &)> populate) {
  return run(text, setup, [&](ModuleOp module) -> LogicalResult {
    RewritePatternSet patterns(module.getContext());
    GreedyRewriteConfig config;
    populate(patterns, config);
    GreedyOutcome outcome = rewriteGreedily(module, std::move(patterns), config);
    if (outcome == GreedyOutcome::LimitReached)
      return module.emitError() << "the patterns still changed the IR in the last iteration allowed";
    return success(outcome == GreedyOutcome::Converged);
  });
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
