// Lets the error for `addi` or `linalg.init_tensor` say what the op is called today.
#pragma once

#include "minir/IR/Dialect.h"

namespace minir::detail {

/// An extension of a DialectRegistry.
void addHintsAtRenamedOps(MLIRContext *context, Dialect *);

} // namespace minir::detail
