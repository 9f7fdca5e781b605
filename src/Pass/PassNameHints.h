// What to tell someone who asks for a pass that is not registered.
#pragma once

#include "minir/Support/LLVM.h"

#include <string>

namespace minir::detail {

/// If `name` is a well-known pass of MLIR's, a message that says so and names the nearest that is
/// registered. Otherwise `fallback`, with a guess if the name looks misspelled.
std::string describeUnknownPass(StringRef name, const std::string &fallback);

} // namespace minir::detail
