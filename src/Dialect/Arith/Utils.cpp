// Helpers that build a few arith ops.
#include "minir/Dialect/Arith/Utils/Utils.h"

namespace minir {

Value getValueOrCreateConstantIndexOp(OpBuilder &builder, Location loc, OpFoldResult size) {
  if (auto value = dyn_cast<Value>(size))
    return value;
  return builder.create<arith::ConstantIndexOp>(loc, cast<IntegerAttr>(cast<Attribute>(size)).getInt());
}

SmallVector<Value> getValueOrCreateConstantIndexOp(OpBuilder &builder, Location loc,
                                                   ArrayRef<OpFoldResult> sizes) {
  SmallVector<Value> values;
  for (OpFoldResult size : sizes)
    values.push_back(getValueOrCreateConstantIndexOp(builder, loc, size));
  return values;
}

/// Makes a `First` if `useFirst`, and else a `Second`.
template <class First, class Second>
static Value createEitherCast(bool useFirst, OpBuilder &builder, Location loc, Type type, Value operand) {
  return useFirst ? Value(builder.create<First>(loc, type, operand))
                  : builder.create<Second>(loc, type, operand);
}

Value convertScalarToDtype(OpBuilder &builder, Location loc, Value operand, Type toType,
                           bool isUnsignedCast) {
  using namespace arith;
  Type fromType = operand.getType();
  if (fromType == toType)
    return operand;
  if (!fromType.isSignlessIntOrIndexOrFloat() || !toType.isSignlessIntOrIndexOrFloat()) {
    emitWarning(loc) << "could not cast operand of type " << fromType << " to " << toType;
    return operand;
  }
  auto goThrough = [&](Type middle) {
    Value halfway = convertScalarToDtype(builder, loc, operand, middle, isUnsignedCast);
    return convertScalarToDtype(builder, loc, halfway, toType, isUnsignedCast);
  };

  if (fromType.isIndex() || toType.isIndex()) {
    if (fromType.isFloat() || toType.isFloat())
      return goThrough(builder.getI64Type());
    return createEitherCast<IndexCastUIOp, IndexCastOp>(isUnsignedCast && toType.isIndex(), builder, loc,
                                                        toType, operand);
  }
  if (fromType.isInteger() && toType.isFloat())
    return createEitherCast<UIToFPOp, SIToFPOp>(isUnsignedCast, builder, loc, toType, operand);
  if (fromType.isFloat() && toType.isInteger())
    return createEitherCast<FPToUIOp, FPToSIOp>(isUnsignedCast, builder, loc, toType, operand);

  unsigned fromWidth = fromType.getIntOrFloatBitWidth(), toWidth = toType.getIntOrFloatBitWidth();
  if (fromWidth == toWidth) // f16 and bf16.
    return goThrough(builder.getF32Type());
  if (toType.isFloat())
    return createEitherCast<ExtFOp, TruncFOp>(toWidth > fromWidth, builder, loc, toType, operand);
  if (toWidth < fromWidth)
    return builder.create<TruncIOp>(loc, toType, operand);
  return createEitherCast<ExtUIOp, ExtSIOp>(isUnsignedCast, builder, loc, toType, operand);
}

} // namespace minir
