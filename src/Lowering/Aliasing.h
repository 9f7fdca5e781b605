// What a linalg op may do to memory, going by the alias analysis of the affine dialect.
#pragma once

#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"

namespace minir::lowering {

using affine::mayAlias;

/// Whether the body of `op` does nothing to memory but read it. It may assert.
bool bodyOnlyReads(linalg::LinalgOp op);
/// Whether none of the inits of `op` may alias `buffer`.
bool isApartFromInits(Value buffer, linalg::LinalgOp op);

/// Whether `op` touches no elements, so that it can change places with a linalg op.
bool mayPassLinalgOps(Operation *op);

} // namespace minir::lowering
