// All of minir-translate but its dialects.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {

/// Reads a file in the LLVM dialect, and prints it as LLVM IR. `arguments` has no program name.
LogicalResult TranslateMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                            raw_ostream &errors);

} // namespace minir
