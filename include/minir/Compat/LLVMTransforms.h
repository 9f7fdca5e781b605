// What programs call of MLIR's transformations of the LLVM dialect, and minir has no need of.
#pragma once

#include "minir/LLVM/Dialect.h"
#include "minir/Pass/Pass.h"

namespace minir::LLVM {

/// The dialect can be inlined from the start.
inline void registerInlinerInterface(DialectRegistry &) {}

/// MLIR prepares functions for debug information here. minir writes none, so the pass changes nothing.
inline std::unique_ptr<Pass> createDIScopeForLLVMFuncOpPass() {
  struct WithoutDebugInformation : PassWrapper<WithoutDebugInformation, OperationPass<ModuleOp>> {
    StringRef getName() const override { return "DIScopeForLLVMFuncOpPass"; }
    void runOnOperation() override { markAllAnalysesPreserved(); }
  };
  return std::make_unique<WithoutDebugInformation>();
}

} // namespace minir::LLVM
