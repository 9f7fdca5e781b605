// Verifying one op again and again, without paying for the function around it.
#pragma once

#include "minir/IR/Verifier.h"

namespace minir::detail {

/// Like `verify(op, false)`, but it looks only two regions deep, and takes for granted that one block
/// dominates another. Finding that out costs as much as their region is large.
LogicalResult verifyLocally(Operation *op);

} // namespace minir::detail
