// All of an `opt` tool but its dialects and passes:
//
//   int main(int argc, char **argv) {
//     DialectRegistry registry;
//     registry.insert<MyDialect>();
//     PassRegistration<MyPass>();
//     return asMainReturnCode(MlirOptMain(argc, argv, "My optimizer", registry));
//   }
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {

/// Reads a file, runs the registered passes that the arguments name, and prints the result. The process is
/// taken to be about to end, so the IR is not freed.
LogicalResult MlirOptMain(int argc, char **argv, StringRef description, const DialectRegistry &registry);

/// The same for a test or a host program: `arguments` has no program name, and everything is freed.
LogicalResult MlirOptMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                          raw_ostream &errors);

inline int asMainReturnCode(LogicalResult result) { return succeeded(result) ? 0 : 1; }

} // namespace minir
