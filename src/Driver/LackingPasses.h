// What to tell someone who asks for a pass of MLIR's that minir lacks.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::detail {

/// A message that says so and names the nearest pass that is registered. Empty if `name` is no such pass.
std::string describeLackingPass(StringRef name);

} // namespace minir::detail
