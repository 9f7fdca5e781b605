// The passes of the linalg dialect.
#pragma once

#include "minir/Pass/Pass.h"

namespace minir {

/// `--linalg-generalize-named-ops`: turns structured ops into linalg.generic, so that they can be fused.
std::unique_ptr<Pass> createLinalgGeneralizeNamedOpsPass();

inline void registerLinalgPasses() { registerPass(createLinalgGeneralizeNamedOpsPass); }

} // namespace minir
