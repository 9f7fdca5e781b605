// Helpers that build a few arith ops.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir {

/// The value, or a new index constant for the integer attribute.
Value getValueOrCreateConstantIndexOp(OpBuilder &builder, Location loc, OpFoldResult size);
SmallVector<Value> getValueOrCreateConstantIndexOp(OpBuilder &builder, Location loc,
                                                   ArrayRef<OpFoldResult> sizes);

/// Converts a number to `toType`, reading and making integers as unsigned if `isUnsignedCast`. If there is no
/// such conversion, warns and gives `operand` back.
Value convertScalarToDtype(OpBuilder &builder, Location loc, Value operand, Type toType, bool isUnsignedCast);

} // namespace minir
