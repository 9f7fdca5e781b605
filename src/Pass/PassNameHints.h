// What to tell someone who asks for a pass that is not registered.
#pragma once

#include "minir/Support/LLVM.h"

#include <string>

namespace minir::detail {

/// Gives a message about a pass that is known to be missing, or else nothing. A tool may set one.
using LackingPassDescriber = std::string (*)(StringRef name);
void setLackingPassDescriber(LackingPassDescriber describer);

/// That message, if there is one. Otherwise `fallback`, with a guess if the name looks misspelled.
std::string describeUnknownPass(StringRef name, const std::string &fallback);

} // namespace minir::detail
