// Rewrites of tensor ops that are not part of their canonical form.
#pragma once

#include "minir/Dialect/Tensor/IR/Tensor.h"

namespace minir::tensor {

/// Swaps an expand_shape with the collapse_shape before it, where the two work on different dimensions.
void populateBubbleUpExpandShapePatterns(RewritePatternSet &patterns);

} // namespace minir::tensor
