// What the files of the tensor dialect share.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/PatternMatch.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir::tensor {

/// `value` as a `type`: itself, or a new cast.
Value castTo(OpBuilder &builder, Location loc, Value value, Type type);
/// Replaces the one result of `op` with `value`, cast to the result's type if it has another.
LogicalResult replaceWithCastOf(PatternRewriter &rewriter, Operation *op, Value value);
/// The source of the cast that defines `value`, if that cast only forgets sizes; otherwise null.
Value getMoreStaticSource(Value value);

/// Checks that `region` takes one index per dimension of `type` and yields an element of it.
LogicalResult verifyElementRegion(Operation *op, Region &region, RankedTensorType type);
/// Gives the state's only region a block with `rank` indices, and moves the builder into it.
Block *createElementBlock(OpBuilder &builder, OperationState &state, int64_t rank);

/// Copies the static sizes of a slice's type into its list of sizes, which also has the `dropped` dimensions.
void setSliceSizes(MutableArrayRef<OpFoldResult> sizes, const BitVector &dropped, ShapedType sliceType);

} // namespace minir::tensor
