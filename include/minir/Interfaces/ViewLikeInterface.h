// Ops that give another view of a buffer, and no memory of their own.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

struct ViewLikeOpInterface : OpInterface<ViewLikeOpInterface> {
  using OpInterface::OpInterface;
  /// The buffer that the op's first result is a view of.
  MINIR_METHODS((Value, getViewSource));
};

} // namespace minir
