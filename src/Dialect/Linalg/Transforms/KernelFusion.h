// The parts of --linalg-fuse-kernels.
#pragma once

#include "Dialect/Linalg/Transforms/Refusal.h"
#include "minir/Dialect/Linalg/Transforms/FusionCost.h"

namespace minir::linalg {

/// Patterns that bring ops to the form in which they fuse: generics without unit dimensions, casts or dims
/// between them.
void populateKernelPreparationPatterns(RewritePatternSet &patterns);

/// Whether the op only moves elements about, as a transpose or a broadcast does.
bool hasNoArithmetic(LinalgOp op);

/// Fusion of producers into consumers. With `sharing`, also of producers that others need, and of siblings.
void populateKernelFusionPatterns(RewritePatternSet &patterns, const FusionCostModel &isWorthIt,
                                  bool sharing);

/// Why the pass leaves this use between two structured ops.
Refusal whyKernelsStayApart(OpOperand *use, const FusionCostModel &isWorthIt);

/// Why the pass does not move the reshape on one end of `use` across the structured op on the other.
Refusal whyReshapeIsNoObstacle(OpOperand *use);

} // namespace minir::linalg
