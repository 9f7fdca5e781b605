// Sets up the observers, runs the passes, and writes what was learnt.
#include "Driver/WatchedRun.h"

#include "Driver/OutputFile.h"
#include "minir/Check/Check.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CEmitter.h"
#include "minir/Trace/RewriteTrace.h"

namespace minir::detail {

/// The last pass that has reasons gives them, since it made the IR what it is.
static void explainWithLastPass(PassManager &passes, Operation *root, Explanations &explanations) {
  SmallVector<Pass *> inOrder;
  passes.walkPasses([&](Pass &pass) { inOrder.push_back(&pass); });
  for (Pass *pass : reverse(inOrder))
    if (pass->explain(root, explanations))
      return;
  createLinalgElementwiseOpFusionPass()->explain(root, explanations);
}

/// The trace is written even if a pass fails, since that is when it is needed most.
static LogicalResult runAndTrace(PassManager &passes, Operation *root, StringRef inputText,
                                 const OptOptions &options, raw_ostream &errors) {
  if (options.traceFile.empty())
    return passes.empty() ? success() : passes.run(root);
  StringRef name = options.getInputName();
  RewriteTrace trace(root, name, inputText);
  trace.follow(passes);
  LogicalResult result = passes.run(root);
  if (options.emitC && succeeded(result) && isa<ModuleOp>(root)) {
    std::string text;
    raw_string_ostream os(text);
    result = emitc::translateToC(cast<ModuleOp>(root), os);
    trace.setTranslation("C", text);
  }
  OutputFile file(options.traceFile);
  trace.writeHTML(file.getStream(), name.drop_front(name.rfind('/') + 1), options.getPrintingFlags());
  return failed(file.commit(errors)) ? failure() : result;
}

LogicalResult runAndReport(PassManager &passes, Operation *root, StringRef inputText,
                           const OptOptions &options, raw_ostream &errors) {
  std::optional<PatternExplainer> explainer;
  if (!options.explainedPattern.empty())
    explainer.emplace(root->getContext(), options.explainedPattern);

  std::optional<RewriteChecker> checker;
  std::optional<ScopedRewriteObserver> checking;
  bool proves = options.checkMode == "prove";
  if (options.checkRewrites || proves) {
    // A user who has promised a pass that arguments do not overlap is taken at their word.
    std::string pipeline;
    raw_string_ostream pipelineStream(pipeline);
    passes.printAsTextualPipeline(pipelineStream);
    RewriteChecker::Options checkerOptions;
    checkerOptions.triesOverlaps = !StringRef(pipeline).contains("assume-distinct-arguments=true");
    if (int64_t count; !options.checkMaxSteps.getAsInteger(10, count))
      checkerOptions.maxSteps = count;
    if (proves)
      checkerOptions.judge = withProofs().judge;
    checking.emplace(root->getContext(), checker.emplace(checkerOptions));
    passes.addInstrumentation(checker->createInstrumentation());
  }

  if (failed(runAndTrace(passes, root, inputText, options, errors)))
    return failure();
  if (proves)
    errors << "changes of a function: " << checker->getCount(Verdict::Proved) << " proved, "
           << checker->getCount(Verdict::Tested) << " tested, " << checker->getCount(Verdict::Unchecked)
           << " unchecked\n";

  if (options.explain || explainer) {
    Explanations explanations;
    if (options.explain)
      explainWithLastPass(passes, root, explanations);
    if (explainer)
      explainer->explain(root, explanations);
    explanations.printSummary(errors);
  }
  return success();
}

} // namespace minir::detail
