// minir-run in the place of mlir-runner: the whole module becomes machine code, by way of the LLVM dialect.
#pragma once

#include "Driver/RunOptions.h"
#include "minir/IR/BuiltinOps.h"

namespace minir::detail {

/// Whether the module has the LLVM dialect, a flag asks for this way, or --compile meets a call of the C
/// library.
bool needsNativeRun(ModuleOp module, const RunOptions &options);

/// Lowers what is not of the LLVM dialect yet. Then it runs the entry, or writes an executable.
LogicalResult runNatively(ModuleOp module, const RunOptions &options, raw_ostream &out, raw_ostream &errors);

} // namespace minir::detail
