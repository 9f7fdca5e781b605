// Lowering the affine dialect to arith, memref and scf.
#pragma once

#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Pass/Pass.h"

namespace minir {

namespace affine {
/// Computes an expression with arith ops. Null, after an error, if it divides by a constant that is not
/// positive.
Value expandAffineExpr(OpBuilder &builder, Location loc, AffineExpr expr, ValueRange dims,
                       ValueRange symbols);
std::optional<SmallVector<Value, 8>> expandAffineMap(OpBuilder &builder, Location loc, AffineMap map,
                                                     ValueRange operands);
} // namespace affine

/// Computes where the loop starts, and where it stops.
Value lowerAffineLowerBound(affine::AffineForOp loop, OpBuilder &builder);
Value lowerAffineUpperBound(affine::AffineForOp loop, OpBuilder &builder);

/// A pattern for each op of the dialect.
void populateAffineToStdConversionPatterns(RewritePatternSet &patterns);
/// Lowers all affine ops in `root`. The memref and scf dialects must be loaded.
MINIR_OWN LogicalResult lowerAffine(Operation *root);
/// `--lower-affine`.
std::unique_ptr<Pass> createLowerAffinePass();

} // namespace minir
