// The passes that lead from tensors to loops on memrefs, in the order in which they run. Each works on a
// module, and knows ops only by their interfaces. Those that MLIR has too are in the headers where it has
// them.
#pragma once

#include "minir/Dialect/Bufferization/Transforms/Passes.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Pass/PassManager.h"

namespace minir {

/// `--fast-math`: lets float ops be regrouped, contracted and approximated. Infinities and NaNs stay.
MINIR_OWN std::unique_ptr<Pass> createFastMathPass();
/// `--lower-unchecked-ops`: lowers each LowerableOpInterface that has no run-time checks of its own, so that
/// it gets those of the ops that it becomes.
MINIR_OWN std::unique_ptr<Pass> createLowerUncheckedOpsPass();
/// `--generate-runtime-verification`: a cf.assert wherever the interpreter might stop.
std::unique_ptr<Pass> createGenerateRuntimeVerificationPass();
/// `--bufferize`: tensors become memrefs. A function borrows its arguments, and its caller frees its results.
MINIR_OWN std::unique_ptr<Pass> createBufferizePass();
/// The next four give better loops to the linalg ops on memrefs that they can speed up, and leave the others.
/// `--linalg-tile-for-registers`: a matmul, convolution or the like works on a small tile, from packed
/// operands.
MINIR_OWN std::unique_ptr<Pass> createLinalgTileForRegistersPass(unsigned vectorBytes = 64);
/// `--linalg-distribute-reductions`: a sum that must keep its order leaves the elementwise results beside it.
MINIR_OWN std::unique_ptr<Pass> createLinalgDistributeReductionsPass();
/// `--linalg-tile-and-fuse`: the ops around a reduction take turns on a few rows at a time.
MINIR_OWN std::unique_ptr<Pass> createLinalgTileAndFusePass();
/// `--linalg-interchange-loops`: the loop with the best strides goes innermost.
MINIR_OWN std::unique_ptr<Pass> createLinalgInterchangeLoopsPass();
/// `--linalg-split-reductions`: a sum with fastmath<reassoc>, or a maximum, keeps a vector of partial
/// results.
MINIR_OWN std::unique_ptr<Pass> createLinalgSplitReductionsPass();
/// `--lower-to-loops`: so do affine loops, and every LowerableOpInterface is lowered.
MINIR_OWN std::unique_ptr<Pass> createLowerToLoopsPass();
/// `--math-uplift-to-fma`: a product and a sum with fastmath<contract> become math.fma.
std::unique_ptr<Pass> createMathUpliftToFMA();
/// `--reuse-buffers`: an allocation takes over a buffer of its type that was just freed.
MINIR_OWN std::unique_ptr<Pass> createReuseBuffersPass();
/// `--outline-loops`: in a long function, each loop nest becomes a call, and equal nests share one function.
MINIR_OWN std::unique_ptr<Pass> createOutlineLoopsPass();

namespace lowering {
void registerPasses();
} // namespace lowering

} // namespace minir
