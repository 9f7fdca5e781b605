// Common subexpression elimination.
#pragma once

#include "minir/IR/Dominance.h"
#include "minir/IR/PatternMatch.h"

namespace minir {

/// In the regions of `op`, replaces each op by an equivalent one that dominates it, and erases dead ops. An
/// op that reads memory is replaced only within its block, and only if nothing in between may write.
void eliminateCommonSubExpressions(RewriterBase &rewriter, DominanceInfo &dominance, Operation *op,
                                   bool *changed = nullptr);

} // namespace minir
