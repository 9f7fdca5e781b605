// Unrolling, tiling and fusing affine loops. docs/loops.md has examples.
//
// A function that fails has changed nothing. Each has a twin that says why it would.
#pragma once

#include "minir/Dialect/Affine/Analysis/Dependence.h"

namespace minir::affine {

/// Hears of each change that a transformation would have liked to make.
using ObstacleHandler = function_ref<void(Operation *where, const Obstacle &)>;

// Unrolling.

/// Replaces a loop that runs once by its body.
LogicalResult promoteIfSingleIteration(AffineForOp loop);
/// Replaces a loop by a copy of its body for each iteration. One that never runs is left as it is.
LogicalResult loopUnrollFull(AffineForOp loop);
/// Makes each iteration do the work of `factor`. What is left over goes to a second loop after this one.
/// `annotate` sees each op of the body with the number of its copy. With `cleanUpUnroll`, a loop that would
/// need a second one is unrolled fully instead.
LogicalResult loopUnrollByFactor(AffineForOp loop, uint64_t factor,
                                 function_ref<void(unsigned, Operation *, OpBuilder)> annotate = nullptr,
                                 bool cleanUpUnroll = false);
/// The same, with the number of iterations as the factor if that is less.
LogicalResult loopUnrollUpToFactor(AffineForOp loop, uint64_t factor);
Obstacle whyNotUnrolled(AffineForOp loop, uint64_t factor);
/// A number that is known to divide how often the loop runs.
uint64_t getLargestDivisorOfTripCount(AffineForOp loop);

// Tiling. A *band* is a list of loops, each of which is the whole body of the one before.

void getPerfectlyNestedLoops(SmallVectorImpl<AffineForOp> &band, AffineForOp root);
/// Why the iterations of the band may not be regrouped into tiles. One loop alone always may.
Obstacle whyNotTiled(ArrayRef<AffineForOp> band, BufferAliases &aliases);
/// How many of its loops, from the outermost in, may be; and why not one more.
std::pair<size_t, Obstacle> findTilableDepth(ArrayRef<AffineForOp> band, BufferAliases &aliases);
/// Whether nothing stands in the way, if any two arguments of the function may overlap.
bool isTilingValid(ArrayRef<AffineForOp> band);
/// Puts loops over tiles around the band, whose own loops then run over one tile. It fails on bounds that it
/// cannot tile, but leaves dependences to the caller. `tiledNest` gets all loops, from the outermost in.
LogicalResult tilePerfectlyNested(MutableArrayRef<AffineForOp> band, ArrayRef<unsigned> tileSizes,
                                  SmallVectorImpl<AffineForOp> *tiledNest = nullptr);
/// Gives the loops over one tile a copy without `min` in its bounds, which an affine.if runs for full tiles.
void separateFullTiles(ArrayRef<AffineForOp> loopsOverOneTile);

// Fusion.

enum class FusionMode {
  Greedy,           ///< Both of these:
  ProducerConsumer, ///< Loops of which one writes a buffer that the other uses.
  Sibling           ///< Loops that read one buffer.
};

/// Why the body of `second` may not run at the end of each iteration of `first`, which is earlier in its
/// block.
Obstacle whyNotFused(AffineForOp first, AffineForOp second, BufferAliases &aliases);
/// Fuses all loops in `root` that share a buffer and may be fused, from the outside in. With `maximal`, their
/// numbers of iterations may be any two constants; otherwise one is at least half of the other.
void fuseAffineLoops(Operation *root, BufferAliases &aliases, FusionMode mode = FusionMode::Greedy,
                     bool maximal = false, ObstacleHandler onObstacle = nullptr);
/// The same for one block, leaving out any functions in it.
void fuseAffineLoops(Block &block, BufferAliases &aliases, FusionMode mode = FusionMode::Greedy,
                     bool maximal = false, ObstacleHandler onObstacle = nullptr);

// Scalar replacement.

/// Replaces loads by the value that was last stored or loaded there, and erases the stores that nothing
/// reads.
void affineScalarReplace(Operation *root, ObstacleHandler onObstacle = nullptr);

} // namespace minir::affine
