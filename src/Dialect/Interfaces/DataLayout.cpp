// The sizes of numbers.
#include "minir/Dialect/Interfaces/DataLayout.h"

#include "minir/IR/BuiltinTypes.h"

namespace minir {

uint64_t DataLayout::getTypeSizeInBits(Type type) const {
  if (!type.isIntOrIndexOrFloat())
    reportFatalError("a DataLayout knows only the sizes of integers, indices and floats");
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

} // namespace minir
