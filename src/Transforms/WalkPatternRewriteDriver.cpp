// The walk driver. It has none of the greedy driver's checks, observers or limits.
#include "minir/Transforms/WalkPatternRewriteDriver.h"

namespace minir {

void walkAndApplyPatterns(Operation *root, const FrozenRewritePatternSet &patterns,
                          RewriterBase::Listener *listener) {
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(listener);
  root->walk([&](Operation *op) {
    if (op == root)
      return;
    for (const RewritePattern *pattern : patterns.getPatternsFor(op->getName())) {
      rewriter.setInsertionPoint(op);
      if (succeeded(pattern->matchAndRewrite(op, rewriter)))
        return;
    }
  });
}

} // namespace minir
