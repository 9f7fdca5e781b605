// The flags of minir/Tools/CommandLine.h, for a driver that reads the rest of the command line itself.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::detail {

/// If `arguments[position]` is one of the program's flags, sets it, and leaves `position` at the last
/// argument that it takes. Gives nothing if it is none of them, and fails after saying why on `errors`.
std::optional<LogicalResult> takeProgramFlag(ArrayRef<StringRef> arguments, size_t &position,
                                             raw_ostream &errors);
/// Fails if a flag that is required has not been given.
LogicalResult checkRequiredFlags(raw_ostream &errors);
/// Prints a line of --help for each.
void printProgramFlags(raw_ostream &os);

} // namespace minir::detail
