// What arith's folds and patterns ask about constants.
#pragma once

#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/TypeUtilities.h"

namespace minir::arith {

/// `value` as a constant of an integer `type`, or a splat of it. Null if the type can have no constants, as
/// when its shape is dynamic.
inline TypedAttr getIntegerOrSplat(Type type, int64_t value) {
  if (!ScalarType::get(type))
    return {};
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return IntegerAttr::get(type, value);
  if (!shaped.tryGetNumElements())
    return {};
  return DenseElementsAttr::get(shaped, Attribute(IntegerAttr::get(shaped.getElementType(), value)));
}

/// Whether `subject`, a value or an attribute, is an integer or a splat for which `test` holds.
template <class Subject> bool isInteger(Subject subject, bool (APInt::*test)() const) {
  APInt value;
  return matchPattern(subject, m_ConstantInt(&value)) && (value.*test)();
}

inline unsigned getElementWidth(Value value) {
  Type element = getElementTypeOrSelf(value.getType());
  return element.isIndex() ? IndexType::kInternalStorageBitWidth : element.getIntOrFloatBitWidth();
}

} // namespace minir::arith
