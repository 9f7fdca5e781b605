// What the unrolling pass needs beyond LoopUtils.h.
#pragma once

#include "minir/Dialect/Affine/LoopUtils.h"

namespace minir::affine {

using UnrollAnnotator = function_ref<void(unsigned, Operation *, OpBuilder)>;

/// `assumesOrderedBounds` is the promise that the upper bound is not below the lower one.
LogicalResult unrollLoop(AffineForOp loop, uint64_t factor, UnrollAnnotator annotate = nullptr,
                         bool assumesOrderedBounds = false);

} // namespace minir::affine
