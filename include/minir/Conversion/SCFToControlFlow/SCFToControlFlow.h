// From structured control flow to blocks and branches.
#pragma once

#include "minir/IR/PatternMatch.h"
#include "minir/Pass/Pass.h"

namespace minir {

/// With `assumeNoOverflow`, a loop's last index plus its step is taken to fit its type, as in MLIR.
void populateSCFToControlFlowConversionPatterns(RewritePatternSet &patterns, bool assumeNoOverflow);
void populateSCFToControlFlowConversionPatterns(RewritePatternSet &patterns);

/// `--convert-scf-to-cf`.
std::unique_ptr<Pass> createSCFToControlFlowPass();

} // namespace minir
