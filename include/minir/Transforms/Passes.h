// The passes that work on any dialect.
#pragma once

#include "minir/Pass/Pass.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"
#include "minir/Transforms/ViewOpGraph.h"

namespace minir {

/// `--canonicalize`: applies the folds and canonicalization patterns of all loaded dialects.
std::unique_ptr<Pass> createCanonicalizerPass();
std::unique_ptr<Pass> createCanonicalizerPass(const GreedyRewriteConfig &config,
                                              ArrayRef<std::string> disabledPatterns = {},
                                              ArrayRef<std::string> enabledPatterns = {});
/// The patterns that it applies.
void populateCanonicalizationPatterns(RewritePatternSet &patterns);

/// `--cse`: see CSE.h.
std::unique_ptr<Pass> createCSEPass();

void registerTransformsPasses();

} // namespace minir
