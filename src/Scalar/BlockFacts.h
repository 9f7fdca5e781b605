// The analyses that can be shown, by their names.
#pragma once

#include "minir/Scalar/ViewCFG.h"

namespace minir::scalar {

/// Null if there is none.
BlockAnalysis findBlockAnalysis(StringRef name);
/// For a message: their names, with commas.
std::string listBlockAnalyses();
/// Registers `--print-liveness` and the others of minir's own.
void registerBuiltInFacts();

/// The functions in `root` that have a body, or `root` itself if it is one.
SmallVector<Operation *> findFunctionsWithBodies(Operation *root);
/// `@main`, quoted as in the text.
std::string getFunctionTitle(Operation *function);

} // namespace minir::scalar
