// Running the passes for a user who asks why: --explain, --trace and --check-rewrites.
#pragma once

#include "Driver/OptOptions.h"
#include "minir/Pass/PassManager.h"

namespace minir::detail {

/// `passes.run(root)`, with the reports that the options ask for. They never change the result.
LogicalResult runAndReport(PassManager &passes, Operation *root, StringRef inputText,
                           const OptOptions &options, raw_ostream &errors);

} // namespace minir::detail
