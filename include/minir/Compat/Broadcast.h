// NumPy's broadcasting of shapes: they are aligned at the right, and a size of 1 stretches to fit the other.
#pragma once

#include "minir/IR/OpDefinition.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir::OpTrait {
namespace util {

/// False if the shapes do not fit. A dynamic size is taken to fit.
inline bool getBroadcastedShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b, SmallVectorImpl<int64_t> &result) {
  if (a.size() < b.size())
    std::swap(a, b);
  SmallVector<int64_t> shape(a.begin(), a.end());
  for (size_t i = 0; i < b.size(); ++i) {
    int64_t &size = shape[a.size() - b.size() + i];
    if (size == 1 || (ShapedType::isDynamic(size) && b[i] > 1)) {
      size = b[i];
    } else if (b[i] != 1 && b[i] != size && !ShapedType::isDynamic(size) && !ShapedType::isDynamic(b[i])) {
      result.clear();
      return false;
    }
  }
  result.assign(shape.begin(), shape.end());
  return true;
}

} // namespace util

/// The ranked operands broadcast to one shape, which each ranked result ends in.
struct ResultsBroadcastableShape {
  static LogicalResult verifyTrait(Operation *op) {
    auto anyIs = [&](auto test) {
      return any_of(op->getOperandTypes(), test) || any_of(op->getResultTypes(), test);
    };
    if (anyIs(VectorType::classof) && anyIs(TensorType::classof))
      return op->emitError("cannot broadcast vector with tensor");
    SmallVector<int64_t> shape;
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type);
          shaped && shaped.hasRank() && !util::getBroadcastedShape(shape, shaped.getShape(), shape))
        return op->emitOpError("operands don't have broadcast-compatible shapes");
    for (Type type : op->getResultTypes())
      if (auto shaped = dyn_cast<ShapedType>(type);
          shaped && shaped.hasRank() &&
          failed(verifyCompatibleShape(shaped.getShape().take_back(shape.size()), shape)))
        return op->emitOpError("result type ")
               << type << " not broadcast compatible with broadcasted operands's shapes";
    return success();
  }
};

} // namespace minir::OpTrait
