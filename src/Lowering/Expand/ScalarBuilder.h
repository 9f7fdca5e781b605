// Arithmetic that is written once, in terms of arith, and can be made in any dialect that has twins of its
// ops.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"

namespace minir::lowering {

/// Makes ops on numbers at one location.
struct ScalarBuilder {
  OpBuilder &builder;
  Location loc;
  /// The type of sizes and offsets.
  Type indexType = builder.getIndexType();
  /// From the name of an op of arith or math to that of the op to make. Null for the op itself.
  StringRef (*findTwin)(StringRef) = nullptr;

  Value make(StringRef name, Type type, ValueRange operands, ArrayRef<NamedAttribute> attributes = {}) const;
  template <class OpT> Value apply(Value a, Value b) const {
    return make(OpT::getOperationName(), a.getType(), {a, b});
  }
  template <class OpT> Value convert(Value value, Type type) const {
    return make(OpT::getOperationName(), type, value);
  }
  /// From one integer type to another, which may be the same.
  Value resize(Value value, Type type, bool isSigned) const;
  Value constant(TypedAttr value) const;
  /// A splat if `type` has a shape, which must be static.
  Value integer(Type type, int64_t value) const;
  Value compare(arith::CmpIPredicate predicate, Value a, Value b) const;
  Value compare(arith::CmpFPredicate predicate, Value a, Value b) const;
  Value select(Value condition, Value ifTrue, Value ifFalse) const;
  /// A float as the integer of its bits.
  Value getBits(Value real) const;

  // Sizes and offsets. What is known while compiling stays an attribute.
  Value index(OpFoldResult number) const;
  OpFoldResult add(OpFoldResult a, OpFoldResult b) const;
  OpFoldResult multiply(OpFoldResult a, OpFoldResult b) const;
};

// Ops of arith that processors lack, in terms of those that they have.
Value expandCeilDivUI(const ScalarBuilder &b, Value dividend, Value divisor);
Value expandCeilDivSI(const ScalarBuilder &b, Value dividend, Value divisor);
Value expandFloorDivSI(const ScalarBuilder &b, Value dividend, Value divisor);
Value expandTruncF(const ScalarBuilder &b, Value wide, Type narrowType, arith::RoundingMode mode);

/// The function of the C library for an op of math on this type, such as "tanhf". Empty if there is none. A
/// type narrower than f32 gets that of f32.
std::string getLibmName(StringRef opName, Type type);

} // namespace minir::lowering
