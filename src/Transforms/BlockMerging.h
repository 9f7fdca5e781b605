// The aggressive part of region simplification.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir::detail {

/// Works on the blocks directly in `region`, and says whether it changed any.
bool mergeBlocksOf(RewriterBase &rewriter, Region &region);

/// Erases arguments of a block, and what each branch passes for them. All its users are a BranchOpInterface.
void eraseBlockArguments(RewriterBase &rewriter, Block &block, function_ref<bool(BlockArgument)> shouldErase);

} // namespace minir::detail
