// What to write instead of an op name that is unknown.
#pragma once

#include "minir/IR/MLIRContext.h"

namespace minir::detail {

/// The end of an error message, such as "; did you mean 'arith.addi'?", or nothing. It knows the names that
/// older versions of MLIR used, and looks in every dialect of the context's registry.
std::string hintAtOpName(StringRef unknown, MLIRContext *context);

} // namespace minir::detail
