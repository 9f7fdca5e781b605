// The aggressive part of region simplification.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir::detail {

/// Works on the blocks directly in `region`, and says whether it changed any.
bool mergeBlocksOf(RewriterBase &rewriter, Region &region);

/// Erases arguments of the blocks of `region`, and what the branches pass for them. Says whether there were
/// any.
bool eraseBlockArguments(RewriterBase &rewriter, Region &region,
                         function_ref<bool(BlockArgument)> shouldErase);

/// Calls `edit` on the operands of each edge to one of `blocks`. It changes each branch only once.
void editIncomingOperands(RewriterBase &rewriter, ArrayRef<Block *> blocks,
                          function_ref<void(Block *, SmallVectorImpl<Value> &)> edit);

} // namespace minir::detail
