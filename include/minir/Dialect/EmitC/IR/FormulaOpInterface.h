// Ops that are one piece of C each. MLIR has no such interface.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir::emitc {

/// `getFormula(n)` is the C expression for result `n`, in which `$0`, `$1` and so on are the operands:
/// `"$0 < 0 ? 0 : $0"`. For an op without results it is a statement. It is empty if C cannot say the op.
struct FormulaOpInterface : OpInterface<FormulaOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((std::string, getFormula, unsigned));
};

} // namespace minir::emitc
