// Whether types could have one shape at run time.
#include "minir/IR/TypeUtilities.h"

#include "minir/IR/ValueRange.h"

namespace minir {

Type getElementTypeOrSelf(Value value) { return getElementTypeOrSelf(value.getType()); }

LogicalResult verifyCompatibleShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  if (a.size() != b.size())
    return failure();
  for (size_t dim = 0; dim < a.size(); ++dim)
    if (ShapedType::isStatic(a[dim]) && ShapedType::isStatic(b[dim]) && a[dim] != b[dim])
      return failure();
  return success();
}

LogicalResult verifyCompatibleShape(Type a, Type b) {
  auto shapedA = dyn_cast<ShapedType>(a), shapedB = dyn_cast<ShapedType>(b);
  if (!shapedA || !shapedB)
    return success(!shapedA && !shapedB);
  if (a == b || !shapedA.hasRank() || !shapedB.hasRank())
    return success();
  return verifyCompatibleShape(shapedA.getShape(), shapedB.getShape());
}

static bool isScalableVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.isScalable();
}

LogicalResult verifyCompatibleShapes(TypeRange types) {
  std::optional<SmallVector<int64_t>> known; // Every static size met so far.
  for (Type type : types) {
    if (isa<ShapedType>(type) != isa<ShapedType>(types[0]) ||
        isScalableVector(type) != isScalableVector(types[0]))
      return failure();
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      continue;
    if (!known)
      known.emplace(shaped.getShape());
    if (failed(verifyCompatibleShape(*known, shaped.getShape())))
      return failure();
    for (int64_t dim = 0; dim < shaped.getRank(); ++dim)
      if (shaped.isStaticDim(dim))
        (*known)[dim] = shaped.getDimSize(dim);
  }
  return success();
}

} // namespace minir
