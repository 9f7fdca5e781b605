// Better loops for a linalg op on memrefs than the ones that define it. Each pattern goes by the op's
// indexing maps, and replaces it by scf loops, or else says why not and leaves it to
// --convert-linalg-to-loops.
//
// A loop that indexes no init is a *reduction*, whatever its iterator type says. The others may run in any
// order. So long as the reductions keep theirs, every element is computed from the same values in the same
// order, and the results are the same to the bit.
#pragma once

#include "Lowering/At.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/PatternMatch.h"

namespace minir::lowering {

// Each gives null if it has replaced the op, and otherwise its reason.

const char *tileForRegisters(linalg::LinalgOp op, int64_t vectorBytes, PatternRewriter &rewriter);
/// For a linalg.generic with several inits.
const char *distributeReduction(linalg::LinalgOp op, PatternRewriter &rewriter);
const char *interchangeByStride(linalg::LinalgOp op, PatternRewriter &rewriter);
const char *splitReduction(linalg::LinalgOp op, PatternRewriter &rewriter);

/// Hears why an op is left as it is.
using RefusalHandler = function_ref<void(Operation *, const char *)>;
void tileAndFuse(ModuleOp module, RefusalHandler onRefusal);

/// Null if the points of `op` may be visited in another order. Otherwise the reason.
const char *whyOrderMatters(linalg::LinalgOp op);
/// Null if the last loop of `op` is a reduction whose terms may be grouped in another way. Otherwise the
/// reason.
const char *whyCannotSplit(linalg::LinalgOp op);

inline bool usesLoop(linalg::LinalgOp op, OpOperand &operand, unsigned loop) {
  return op.getMatchingIndexingMap(&operand).isFunctionOfDim(loop);
}
/// Whether some init does not depend on `loop`.
bool isReduction(linalg::LinalgOp op, unsigned loop);
/// The op that joins a new term to the init's element, if the element has no other part in the body.
Operation *getCombiningOp(linalg::LinalgOp op, OpOperand &init);
/// The extents of the loops, with a guess for each dynamic one.
SmallVector<int64_t> estimateExtents(linalg::LinalgOp op);

/// What the patterns build their nests with. It keeps an index for each loop of the op: the current *point*.
struct ScheduleBuilder : At {
  ScheduleBuilder(linalg::LinalgOp op, OpBuilder &builder);

  /// Makes the op's own `loops`, one in the other.
  void forEachPoint(ArrayRef<unsigned> loops, function_ref<void()> buildBody);
  void forRange(Value from, Value to, int64_t step, function_ref<void(Value)> buildBody) const;
  SmallVector<Value> getSubscripts(OpOperand &operand) const;
  /// The operand's element at the point.
  Value read(OpOperand &operand) const;
  /// Copies the op's body for the point, and gives what it yields.
  SmallVector<Value> cloneBody(function_ref<Value(OpOperand &)> getElement) const {
    return linalg::expandBody(op, builder, point, getElement);
  }

  linalg::LinalgOp op;
  SmallVector<Value> extents, point;
};

} // namespace minir::lowering
