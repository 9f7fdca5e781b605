// The passes of the affine dialect. Each runs on a function, or on any op that holds some.
#pragma once

#include "minir/Dialect/Affine/LoopUtils.h"
#include "minir/Pass/Pass.h"

namespace minir::affine {

/// `--affine-loop-unroll`, on the innermost loops. A factor of -1 means the default, 4. `getUnrollFactor` may
/// choose one for each loop instead.
std::unique_ptr<Pass> createLoopUnrollPass(int unrollFactor = -1, bool unrollUpToFactor = false,
                                           bool unrollFull = false,
                                           Function<unsigned(AffineForOp)> getUnrollFactor = nullptr);

/// `--affine-loop-tile`, with tiles that fit a cache of that size.
std::unique_ptr<Pass> createLoopTilingPass(uint64_t cacheSizeBytes = 512 << 10);

/// `--affine-loop-fusion`. It makes no buffers, so the first two parameters, which are MLIR's, have no
/// effect.
std::unique_ptr<Pass> createLoopFusionPass(unsigned fastMemorySpace = 0, uint64_t localBufSizeThreshold = 0,
                                           bool maximalFusion = false, FusionMode mode = FusionMode::Greedy);

/// `--affine-scalrep`.
std::unique_ptr<Pass> createAffineScalarReplacementPass();

void registerAffinePasses();

} // namespace minir::affine
