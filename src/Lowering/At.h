// A short way to make the ops that lowerings are made of.
#pragma once

#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

namespace minir::lowering {

using arith::CmpIPredicate;

/// Makes ops at one location.
struct At {
  OpBuilder &builder;
  Location loc;

  template <class OpT, class... Args> OpT create(Args &&...args) const {
    return builder.create<OpT>(loc, std::forward<Args>(args)...);
  }
  template <class OpT, class... Args> Value fold(Args &&...args) const {
    return builder.createOrFold<OpT>(loc, std::forward<Args>(args)...);
  }

  Value index(int64_t number) const { return create<arith::ConstantIndexOp>(number); }
  Value index(OpFoldResult number) const { return getValueOrCreateConstantIndexOp(builder, loc, number); }
  SmallVector<Value> indices(ArrayRef<OpFoldResult> numbers) const {
    return getValueOrCreateConstantIndexOp(builder, loc, numbers);
  }
  Value truth(bool value) const { return create<arith::ConstantIntOp>(value, 1); }
  Value compare(CmpIPredicate predicate, Value a, Value b) const {
    return fold<arith::CmpIOp>(predicate, a, b);
  }
  /// As unsigned numbers, so that a negative position is too large.
  Value isBelow(Value position, Value size) const { return compare(CmpIPredicate::ult, position, size); }
  Value either(Value a, Value b) const { return fold<arith::OrIOp>(a, b); }
  Value both(Value a, Value b) const { return fold<arith::AndIOp>(a, b); }
  Value negate(Value condition) const { return fold<arith::XOrIOp>(condition, truth(true)); }
  /// Whether none of the extents is zero.
  Value hasPoints(ArrayRef<Value> extents) const;
  /// `a + b * c`, on indices.
  Value addProduct(Value a, Value b, Value c) const;

  // These take a tensor or a memref.

  Value rank(Value shaped) const;
  Value size(Value shaped, Value dim) const;
  Value size(Value shaped, int64_t dim) const;
  SmallVector<Value> sizes(Value shaped) const;
  Value element(Value shaped, ValueRange subscripts) const;

  /// A new buffer of this type, given all its sizes.
  Value allocate(MemRefType type, ArrayRef<Value> sizes) const;
  /// A new, contiguous buffer with the elements of `buffer`.
  Value copyOf(Value buffer) const;

  /// Makes what `buildBody` makes run only if `condition` holds. A constant is decided here.
  void when(Value condition, function_ref<void()> buildBody) const;
  /// Makes a loop from 0 to each extent, one in the other, and calls `buildBody` with their indices.
  void forEachIndex(ArrayRef<Value> extents, function_ref<void(ArrayRef<Value>)> buildBody) const;
  /// Makes a loop from 0 to `extent` that carries one value: `next = buildStep(index, soFar)`.
  Value accumulate(Value extent, Value first, function_ref<Value(Value, Value)> buildStep) const;
};

/// Those of `sizes` that `type` leaves open.
SmallVector<Value> selectDynamicSizes(ShapedType type, ArrayRef<Value> sizes);

/// Whether it is a ranked memref whose layout is an offset and strides.
bool hasStrides(Type type);
/// The memref that `buffer` is a view of, or itself.
Value getUnderlyingBuffer(Value buffer);
/// The ops that use `buffer` or a view of it.
SetVector<Operation *> getUsersOfViews(Value buffer);

} // namespace minir::lowering
