// A linalg op on memrefs becomes the loops that define it.
#pragma once

#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/PatternMatch.h"

namespace minir::lowering {

/// `order` lists the loops from the outermost in.
void replaceByLoops(linalg::LinalgOp op, ArrayRef<unsigned> order, RewriterBase &rewriter);
LogicalResult lowerStructuredOp(linalg::LinalgOp op, PatternRewriter &rewriter);
/// A softmax, on tensors or on memrefs, becomes the four structured ops that define it.
LogicalResult decomposeSoftmax(linalg::SoftmaxOp op, RewriterBase &rewriter);

} // namespace minir::lowering
