// The passes of the linalg dialect.
#pragma once

#include "minir/Dialect/Linalg/Transforms/FusionCost.h"
#include "minir/Pass/Pass.h"

namespace minir {

/// `--linalg-generalize-named-ops`: turns structured ops into linalg.generic, so that they can be fused.
std::unique_ptr<Pass> createLinalgGeneralizeNamedOpsPass();

struct LinalgElementwiseOpFusionPassOptions {
  /// How reshapes are moved out of the way. `Both` expands and fuses, then collapses and fuses.
  enum class Reshapes { Expand, Collapse, Both, None } reshapes = Reshapes::Expand;
};

/// `--linalg-fuse-elementwise-ops`: by default, what MLIR's pass of that name does.
std::unique_ptr<Pass> createLinalgElementwiseOpFusionPass(LinalgElementwiseOpFusionPassOptions options = {});

/// `--linalg-fuse-kernels`: fuses more than that, and only where `isWorthIt` agrees.
MINIR_OWN std::unique_ptr<Pass>
createLinalgKernelFusionPass(linalg::FusionCostModel isWorthIt = linalg::isWorthFusingByDefault);

/// `--linalg-fold-reshapes-by-expansion` and `--linalg-fold-reshapes-by-collapsing`: that group of patterns
/// alone, with no veto.
MINIR_OWN std::unique_ptr<Pass> createLinalgFoldReshapesByExpansionPass();
MINIR_OWN std::unique_ptr<Pass> createLinalgFoldReshapesByCollapsingPass();

/// `--convert-elementwise-to-linalg`: arith and math ops on tensors become linalg.generic.
std::unique_ptr<Pass> createConvertElementwiseToLinalgPass();
/// `--convert-linalg-to-loops`: linalg ops on memrefs become scf.for loops.
std::unique_ptr<Pass> createConvertLinalgToLoopsPass();
/// `--convert-linalg-to-affine-loops`, for the structured ops on memrefs.
std::unique_ptr<Pass> createConvertLinalgToAffineLoopsPass();

void registerLinalgPasses();

} // namespace minir
