// Ops that can be written in terms of simpler ones. MLIR has no such interface.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir {

/// `lower` replaces the op, as a pattern would. What it makes is lowered in turn, so it may use tensors,
/// linalg or other ops with this interface.
///
/// On the way to C, an op is lowered first of all, and what it becomes is checked for bounds. Two kinds wait:
/// a RuntimeVerifiableOpInterface until it has made its own checks, and a BufferizableOpInterface on tensors
/// until it is on memrefs.
struct LowerableOpInterface : OpInterface<LowerableOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((LogicalResult, lower, PatternRewriter &));
};

} // namespace minir
