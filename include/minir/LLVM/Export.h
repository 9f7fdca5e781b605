// From the LLVM dialect to the text of LLVM IR.
#pragma once

#include "minir/IR/BuiltinOps.h"

namespace minir::LLVM {

/// Prints a `.ll` file that LLVM 15 to 21 read. The module must hold only the LLVM dialect: any other op is
/// an error that names the pass for it. After an error, nothing has been printed.
LogicalResult translateToLLVMIR(ModuleOp module, raw_ostream &os);

} // namespace minir::LLVM
