// The way to C: the passes of Dialect/Lowering/Passes.h, and one more. Each works on a module.
#pragma once

#include "minir/Dialect/Lowering/Passes.h"

namespace minir {

/// `--convert-to-emitc`: all but functions and control flow becomes emitc, for emitc::translateToC.
MINIR_OWN std::unique_ptr<Pass> createConvertToEmitCPass();

/// `--lower-to-emitc`: all of those passes, with tidying in between.
MINIR_OWN void buildLowerToEmitCPipeline(OpPassManager &passes);

/// Also those of Dialect/Lowering/Passes.h.
MINIR_OWN void registerLowerToCPasses();

} // namespace minir
