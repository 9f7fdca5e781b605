// What to write instead of an op name that is unknown.
#pragma once

#include "minir/IR/MLIRContext.h"

namespace minir::detail {

/// The end of an error message, such as "; did you mean 'arith.addi'?", or nothing. It looks in every
/// dialect of the context's registry, and among the former names that those have told the context.
std::string hintAtOpName(StringRef unknown, MLIRContext *context);

} // namespace minir::detail
