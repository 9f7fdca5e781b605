// Editing the operands and the body of a generic, in time that does not depend on the size of the body.
#pragma once

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Support/BitVector.h"

namespace minir::linalg {

/// Counts, for each loop, the operand dimensions that give its extent. An op is valid only if every loop has
/// one.
class LoopCoverage {
public:
  explicit LoopCoverage(unsigned numLoops) : counts(numLoops, 0) {}
  explicit LoopCoverage(LinalgOp op);
  void add(AffineMap map) { change(map, 1); }
  void remove(AffineMap map) { change(map, -1); }
  /// Takes `map` out, unless that would leave a loop without an extent.
  bool tryRemove(AffineMap map);
  bool isComplete() const;

private:
  void change(AffineMap map, int amount);
  SmallVector<int, 8> counts;
};

/// The extents of an op's loops as far as they are static, to check new operands against as the verifier
/// will.
class StaticExtents {
public:
  explicit StaticExtents(LinalgOp op);
  /// False if a size contradicts an earlier one.
  bool learn(AffineMap map, ArrayRef<int64_t> shape);
  /// Whether the first and the last iteration stay within `shape`.
  bool staysWithin(AffineMap map, ArrayRef<int64_t> shape) const;
  bool staysWithinOperandsOf(LinalgOp op) const;
  bool operator==(const StaticExtents &) const = default;
  int64_t operator[](unsigned loop) const { return extents[loop]; }

private:
  SmallVector<int64_t, 8> extents;
};

/// The linalg.index ops of a body, found by searching from both ends, which is where fusion leaves them.
SmallVector<IndexOp> getIndexOps(Block &body);

/// Gives all uses of two equal values to one of them, whichever takes less work, and returns that one.
Value mergeEqualValues(RewriterBase &rewriter, Value a, Value b);

/// Gives `op`, which has no body yet, one that holds the ops of all `blocks` in turn, terminators included.
/// It is the largest of them. In `arguments`, each that belongs to another block is replaced by a new one of
/// the body; the caller then sets them.
Block *joinBodies(RewriterBase &rewriter, GenericOp op, ArrayRef<Block *> blocks,
                  MutableArrayRef<BlockArgument> arguments);

/// Makes a generic like `op` without the `dropped` operands, just before it, and with none of its optional
/// attributes. It takes the body, in which the arguments of those operands must be unused. The caller
/// replaces `op`.
GenericOp takeWithoutOperands(RewriterBase &rewriter, GenericOp op, const BitVector &dropped, Location loc);

/// Makes a generic on the given operands, inputs then inits, with one result for each tensor init and no body
/// yet.
GenericOp createBodilessGeneric(OpBuilder &builder, Location loc, ArrayRef<Value> operands, unsigned numInits,
                                ArrayRef<AffineMap> maps, ArrayAttr iteratorTypes);

/// Makes a generic, copy or fill like `op`, but with other operands and loops, and moves the body there. Any
/// other kind of op becomes a generic.
LinalgOp takeWithNewLoops(RewriterBase &rewriter, LinalgOp op, ArrayRef<Value> operands,
                          ArrayRef<AffineMap> maps, ArrayRef<utils::IteratorType> iteratorTypes);

/// Replaces any structured op, a map too, by a generic at the insertion point.
GenericOp replaceWithGeneric(RewriterBase &rewriter, LinalgOp op);

/// The extent of a loop: an attribute, or a new tensor.dim.
OpFoldResult createLoopExtent(OpBuilder &builder, LinalgOp op, unsigned loop);

} // namespace minir::linalg
