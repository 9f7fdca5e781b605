// All of minir-run but its dialects. With your own in the registry, it runs your ops too.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {

/// Reads a file, runs one of its functions and gives the results. `arguments` has no program name.
LogicalResult MlirRunMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                          raw_ostream &errors);

} // namespace minir
