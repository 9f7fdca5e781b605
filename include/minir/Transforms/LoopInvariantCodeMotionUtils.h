// Loop-invariant code motion.
#pragma once

#include "minir/Interfaces/LoopLikeInterface.h"

namespace minir {

/// Moves before the loop each pure op of its body that uses only values from outside. Returns how many moved.
size_t moveLoopInvariantCode(LoopLikeOpInterface loop);

} // namespace minir
