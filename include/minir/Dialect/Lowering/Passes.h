// The passes that lead from tensors to loops on memrefs, in the order in which they run. Each works on a
// module, and knows ops only by their interfaces.
#pragma once

#include "minir/Pass/PassManager.h"

namespace minir {

/// `--fast-math`: lets float ops be regrouped, contracted and approximated. Infinities and NaNs stay.
std::unique_ptr<Pass> createFastMathPass();
/// `--lower-unchecked-ops`: lowers each LowerableOpInterface that has no run-time checks of its own, so that
/// it gets those of the ops that it becomes.
std::unique_ptr<Pass> createLowerUncheckedOpsPass();
/// `--convert-elementwise-to-linalg`: arith and math ops on tensors become linalg.generic.
std::unique_ptr<Pass> createConvertElementwiseToLinalgPass();
/// `--generate-runtime-verification`: a cf.assert wherever the interpreter might stop.
std::unique_ptr<Pass> createGenerateRuntimeVerificationPass();
/// `--bufferize`: tensors become memrefs. A function borrows its arguments, and its caller frees its results.
std::unique_ptr<Pass> createBufferizePass();
/// The next four give better loops to the linalg ops on memrefs that they can speed up, and leave the others.
/// `--linalg-tile-for-registers`: a matmul, convolution or the like works on a small tile, from packed
/// operands.
std::unique_ptr<Pass> createLinalgTileForRegistersPass(unsigned vectorBytes = 64);
/// `--linalg-distribute-reductions`: a sum that must keep its order leaves the elementwise results beside it.
std::unique_ptr<Pass> createLinalgDistributeReductionsPass();
/// `--linalg-tile-and-fuse`: the ops around a reduction take turns on a few rows at a time.
std::unique_ptr<Pass> createLinalgTileAndFusePass();
/// `--linalg-interchange-loops`: the loop with the best strides goes innermost.
std::unique_ptr<Pass> createLinalgInterchangeLoopsPass();
/// `--linalg-split-reductions`: a sum with fastmath<reassoc>, or a maximum, keeps a vector of partial
/// results.
std::unique_ptr<Pass> createLinalgSplitReductionsPass();
/// `--convert-linalg-to-loops`: linalg ops on memrefs become scf.for loops.
std::unique_ptr<Pass> createConvertLinalgToLoopsPass();
/// `--lower-to-loops`: so do affine loops, and every LowerableOpInterface is lowered.
std::unique_ptr<Pass> createLowerToLoopsPass();
/// `--math-uplift-to-fma`: a product and a sum with fastmath<contract> become math.fma.
std::unique_ptr<Pass> createMathUpliftToFMA();
/// `--reuse-buffers`: an allocation takes over a buffer of its type that was just freed.
std::unique_ptr<Pass> createReuseBuffersPass();
/// `--outline-loops`: in a long function, each loop nest becomes a call, and equal nests share one function.
std::unique_ptr<Pass> createOutlineLoopsPass();

namespace bufferization {

struct OneShotBufferizePassOptions {
  /// Otherwise functions and calls keep their tensors, behind bufferization.to_buffer and to_tensor.
  bool bufferizeFunctionBoundaries = false;
  /// So do the ops that do not say how to bufferize them, which are otherwise an error.
  bool allowUnknownOps = false;
};
/// `--one-shot-bufferize`. With function boundaries, it is `--bufferize`.
std::unique_ptr<Pass> createOneShotBufferizePass(OneShotBufferizePassOptions options = {});

} // namespace bufferization

namespace lowering {
void registerPasses();
} // namespace lowering

} // namespace minir
