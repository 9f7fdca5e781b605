// Checking that IR is well formed.
#pragma once

#include "minir/Support/LogicalResult.h"

namespace minir {

class Operation;

/// How deeply regions may nest. The parser and the verifier refuse more, so that all else may recurse over
/// nesting.
inline constexpr unsigned kMaxRegionDepth = 1000;

/// Reports the first fault in `op` or in what is nested in it. Without `verifyRecursively`, nested ops that
/// are isolated from above, such as the functions of a module, are left out.
LogicalResult verify(Operation *op, bool verifyRecursively = true);

} // namespace minir
