// Prints a module as portable C99. docs/compiling.md gives the calling convention.
#pragma once

#include "minir/IR/BuiltinOps.h"

namespace minir::emitc {

/// The module must hold only what `buildLowerToEmitCPipeline` leaves: func, scf, branches and emitc. After an
/// error, nothing has been printed.
LogicalResult translateToC(ModuleOp module, raw_ostream &os);

} // namespace minir::emitc
