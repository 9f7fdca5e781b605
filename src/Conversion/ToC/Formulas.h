// What the scalar ops are in C.
#pragma once

#include "minir/IR/Operation.h"

namespace minir::lowering {

/// The text of an emitc.formula for one result of an arith, math or affine op on numbers. Empty if there is
/// none.
std::string getScalarFormula(Operation *op, unsigned resultNumber);

} // namespace minir::lowering
