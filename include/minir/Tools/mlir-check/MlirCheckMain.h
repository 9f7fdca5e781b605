// All of minir-check but its dialects. With your own in the registry, it checks your ops too.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {

/// Reads the files, prints the verdicts, and gives the exit status: 0 for proved or tested, 1 for wrong, 2
/// for unchecked or bad input, and 3 for tested with `--prove`. `arguments` has no program name.
int MlirCheckMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                  raw_ostream &errors);

} // namespace minir
