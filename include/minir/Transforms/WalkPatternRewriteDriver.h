// The simplest driver: one walk, inner ops first, and at most one rewrite for each op.
#pragma once

#include "minir/Rewrite/FrozenRewritePatternSet.h"

namespace minir {

/// Rewrites what is nested in `op`. It neither folds nor erases dead ops, and does not visit the ops that a
/// pattern makes in place of its own. A pattern may erase its op, but not the next one.
void walkAndApplyPatterns(Operation *op, const FrozenRewritePatternSet &patterns,
                          RewriterBase::Listener *listener = nullptr);

} // namespace minir
