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
MINIR_OWN void populateCanonicalizationPatterns(RewritePatternSet &patterns);

/// `--cse`: see CSE.h.
std::unique_ptr<Pass> createCSEPass();

/// `--loop-invariant-code-motion`: see LoopInvariantCodeMotionUtils.h.
std::unique_ptr<Pass> createLoopInvariantCodeMotionPass();

/// `--inline`: inlines every call that the dialects allow (see InliningUtils.h), unless the callee is
/// recursive or the program would grow too much, and erases the private functions that are left unused.
std::unique_ptr<Pass> createInlinerPass();
/// With these passes, which may be none, instead of `canonicalize` to simplify each function.
std::unique_ptr<Pass> createInlinerPass(StringRef pipeline);

/// `--sccp`: replaces the values that are constant on every path that can run, across branches, loops and
/// calls.
std::unique_ptr<Pass> createSCCPPass();

/// `--symbol-dce`: erases the symbols that no public symbol leads to.
std::unique_ptr<Pass> createSymbolDCEPass();

void registerTransformsPasses();
inline void registerCanonicalizerPass() {
  registerPass([] { return createCanonicalizerPass(); });
}
inline void registerCSEPass() { registerPass(createCSEPass); }

} // namespace minir
