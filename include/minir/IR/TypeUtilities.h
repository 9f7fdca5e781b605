// Questions about types that look through shapes.
#pragma once

#include "minir/IR/BuiltinTypes.h"

namespace minir {
class Value;

/// The element type of a shaped type; any other type is its own.
inline Type getElementTypeOrSelf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getElementType() : type;
}
Type getElementTypeOrSelf(Value value);

/// Succeeds if the ranks are equal and so are the sizes wherever both are static.
LogicalResult verifyCompatibleShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b);
/// Succeeds if neither type is shaped, or both are and could have one shape at run time.
LogicalResult verifyCompatibleShape(Type a, Type b);
/// Succeeds if no type is shaped, or all are and could have one shape at run time.
LogicalResult verifyCompatibleShapes(TypeRange types);

} // namespace minir
