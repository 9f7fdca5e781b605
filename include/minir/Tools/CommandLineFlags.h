// MLIR's own flags, for a program that reads its command line with CommandLine.h. Call the `register`
// functions before cl::ParseCommandLineOptions.
#pragma once

#include "minir/Support/LogicalResult.h"

namespace minir {
class PassManager;

/// --mlir-print-debuginfo, --mlir-print-op-generic and so on. They change the default OpPrintingFlags.
void registerAsmPrinterCLOptions();
/// --mlir-disable-threading, which has nothing to do.
void registerMLIRContextCLOptions();
/// --mlir-print-ir-after-all, --mlir-pass-statistics and so on, which the next function applies.
void registerPassManagerCLOptions();
LogicalResult applyPassManagerCLOptions(PassManager &manager);
/// --mlir-timing, likewise.
void registerDefaultTimingManagerCLOptions();
void applyDefaultTimingPassManagerCLOptions(PassManager &manager);

} // namespace minir
