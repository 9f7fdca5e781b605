// InferIntRangeInterface for the integer ops of arith, and for their twins in the index dialect.
#pragma once

#include "minir/IR/Dialect.h"

namespace minir::arith {

/// Each of the two dialects calls it once it has added its ops.
void attachRangeRules(Dialect &dialect);

} // namespace minir::arith
