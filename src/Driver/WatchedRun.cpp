// Sets up the observers, runs the passes, and writes what was learnt.
#include "Driver/WatchedRun.h"

#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Support/STLExtras.h"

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

LogicalResult runAndReport(PassManager &passes, Operation *root, const OptOptions &options,
                           raw_ostream &errors) {
  std::optional<PatternExplainer> explainer;
  if (!options.explainedPattern.empty())
    explainer.emplace(root->getContext(), options.explainedPattern);

  if (!passes.empty() && failed(passes.run(root)))
    return failure();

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
