// The passes that lead from tensors to C, in the order in which they run. Each works on a module.
#pragma once

#include "minir/Pass/PassManager.h"

namespace minir {

/// `--convert-elementwise-to-linalg`: arith and math ops on tensors become linalg.generic.
std::unique_ptr<Pass> createConvertElementwiseToLinalgPass();
/// `--generate-runtime-verification`: a cf.assert for each size or subscript that the types leave open.
std::unique_ptr<Pass> createGenerateRuntimeVerificationPass();
/// `--bufferize`: tensors become memrefs. A function borrows its arguments, and its caller frees its results.
std::unique_ptr<Pass> createBufferizePass();
/// `--convert-linalg-to-loops`: linalg ops on memrefs become scf.for loops.
std::unique_ptr<Pass> createConvertLinalgToLoopsPass();
/// `--convert-to-emitc`: all but functions and control flow becomes emitc, for emitc::translateToC.
std::unique_ptr<Pass> createConvertToEmitCPass();

/// `--lower-to-emitc`: all of the above, with tidying in between.
void buildLowerToEmitCPipeline(OpPassManager &passes);

void registerLowerToCPasses();

} // namespace minir
