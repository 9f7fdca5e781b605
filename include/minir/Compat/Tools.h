// Calls that set up LLVM's global command line, which minir does not have. They do nothing.
#pragma once

#include "minir/Support/LogicalResult.h"

namespace minir {
class PassManager;

struct InitLLVM {
  InitLLVM(int &, char **&) {}
};
inline void registerAsmPrinterCLOptions() {}
inline void registerMLIRContextCLOptions() {}
inline void registerPassManagerCLOptions() {}
inline LogicalResult applyPassManagerCLOptions(PassManager &) { return success(); }

} // namespace minir
