// A linalg op on memrefs becomes the loops that define it.
#pragma once

#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/PatternMatch.h"

namespace minir::lowering {

/// `order` lists the loops from the outermost in.
void replaceByLoops(linalg::LinalgOp op, ArrayRef<unsigned> order, RewriterBase &rewriter);
LogicalResult lowerStructuredOp(linalg::LinalgOp op, PatternRewriter &rewriter);
LogicalResult lowerSoftmax(linalg::SoftmaxOp op, PatternRewriter &rewriter);

} // namespace minir::lowering
