// From structured control flow to blocks and branches.
#pragma once

#include "minir/IR/PatternMatch.h"
#include "minir/Pass/Pass.h"

namespace minir {

void populateSCFToControlFlowConversionPatterns(RewritePatternSet &patterns);

/// `--convert-scf-to-cf`.
std::unique_ptr<Pass> createSCFToControlFlowPass();

} // namespace minir
