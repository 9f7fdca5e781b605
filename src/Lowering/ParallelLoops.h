// Parallel loops become nests of scf.for, which run their points in row-major order.
#pragma once

#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/PatternMatch.h"

namespace minir::lowering {

LogicalResult lowerParallel(scf::ParallelOp op, PatternRewriter &rewriter);
LogicalResult lowerForall(scf::ForallOp op, PatternRewriter &rewriter);

} // namespace minir::lowering
