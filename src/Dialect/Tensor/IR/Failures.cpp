// Which tensor ops may stop the program, where FallibleOpInterface's default would be wrong or too wary.
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Support/STLExtras.h"

namespace minir::tensor {

bool CastOp::mayFail() {
  return getType().hasRank() && !preservesStaticInformation(getType(), getSource().getType());
}

static bool mayBeOutOfBounds(ValueRange indices, RankedTensorType type) {
  for (auto [index, size] : zip(indices, type.getShape())) {
    int64_t position = getConstantIntValue(index).value_or(-1);
    if (position < 0 || ShapedType::isDynamic(size) || position >= size)
      return true;
  }
  return false;
}

bool ExtractOp::mayFail() { return mayBeOutOfBounds(getIndices(), getTensor().getType()); }
bool InsertOp::mayFail() { return mayBeOutOfBounds(getIndices(), getDest().getType()); }

// The verifier checks a static slice against the end of the tensor, but not against its start.
bool SliceOp::mayFail() {
  return FallibleOpInterface(getOperation()).mayFailByDefault() ||
         any_of(getMixedStrides(), [](OpFoldResult stride) { return getConstantIntValue(stride) < 0; });
}

} // namespace minir::tensor
