// Fusion and reshape folding of structured ops. docs/fusion.md shows each rewrite with a before and after.
#pragma once

#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/DenseSet.h"

namespace minir::linalg {

/// Replaces a named op by the linalg.generic that it stands for.
FailureOr<GenericOp> generalizeNamedOp(RewriterBase &rewriter, LinalgOp op);

/// Is shown a use, the consumer's operand, that a pattern is about to rewrite, and may veto that.
using ControlFusionFn = Function<bool(OpOperand *)>;

// Elementwise fusion.

/// FuseElementwiseOps, FoldFillWithGenericOp, FoldScalarOrSplatConstant and RemoveOutsDependency, and the
/// next two.
void populateElementwiseOpsFusionPatterns(RewritePatternSet &patterns, const ControlFusionFn &control);
/// DeduplicateAndRemoveDeadOperandsAndResults and RemoveUnusedCycleInGenericOp.
void populateEraseUnusedOperandsAndResultsPatterns(RewritePatternSet &patterns);
/// FoldConstantTranspose.
void populateConstantFoldLinalgOperations(RewritePatternSet &patterns, const ControlFusionFn &control);

/// Whether the generic that defines the operand can be computed inside the generic that owns it.
bool areElementwiseOpsFusable(OpOperand *fusedOperand);

/// The numbers of the producer's results that the fused op has too.
DenseSet<int> getPreservedProducerResults(GenericOp producer, GenericOp consumer, OpOperand *fusedOperand);

struct ElementwiseOpFusionResult {
  Operation *fusedOp;
  /// From the consumer's results and the producer's preserved ones to those of the fused op. Before using one
  /// in place of a producer's, make sure that the fused op dominates the user and reads every element.
  DenseMap<Value, Value> replacements;
};

/// Makes the fused op just before the consumer, and leaves both old ops as they are.
FailureOr<ElementwiseOpFusionResult> fuseElementwiseOps(RewriterBase &rewriter, OpOperand *fusedOperand);

// Moving reshapes. The two directions undo each other: never let both accept the same use in one run.

/// Raises the rank of ops, so that collapse_shape moves towards the results and expand_shape towards the
/// arguments.
void populateFoldReshapeOpsByExpansionPatterns(RewritePatternSet &patterns, const ControlFusionFn &control);
/// Lowers the rank of ops, so that expand_shape moves towards the results and collapse_shape towards the
/// arguments.
void populateFoldReshapeOpsByCollapsingPatterns(RewritePatternSet &patterns, const ControlFusionFn &control);

/// Whether `map`, a projected permutation, has either none of these loops, or all of them adjacent and in
/// this order.
bool isDimSequencePreserved(AffineMap map, ReassociationIndicesRef loops);
bool areDimSequencesPreserved(ArrayRef<AffineMap> maps, ArrayRef<ReassociationIndices> sequences);

/// The sequences of loops that can merge, out of those that `reassociation` groups in the dimensions of
/// `operand`.
SmallVector<ReassociationIndices>
getCollapsableIterationSpaceDims(GenericOp op, OpOperand *operand,
                                 ArrayRef<ReassociationIndices> reassociation);

struct CollapseResult {
  /// Of the old op's types.
  SmallVector<Value> results;
  LinalgOp collapsedOp;
};

/// Makes an op in which each sequence of loops is one loop. It takes the body of `op`, which the caller must
/// replace. `op` is a generic, copy or fill on tensors, whose maps preserve the sequences.
FailureOr<CollapseResult> collapseOpIterationDims(LinalgOp op, ArrayRef<ReassociationIndices> sequences,
                                                  RewriterBase &rewriter);

using GetCollapsableDimensionsFn = Function<SmallVector<ReassociationIndices>(LinalgOp)>;
/// Merges the loops that `choose` names, in each generic and copy whose maps allow it.
void populateCollapseDimensions(RewritePatternSet &patterns, const GetCollapsableDimensionsFn &choose);

/// Copies the body of `op` for one point of its loops, and gives what it yields. `getElement` is asked for
/// each operand that the body reads. `place` is shown each op with its new operands, and may move the
/// builder.
SmallVector<Value> expandBody(LinalgOp op, OpBuilder &builder, ValueRange point,
                              function_ref<Value(OpOperand &)> getElement,
                              function_ref<void(Operation &, ValueRange)> place = nullptr);

/// Makes the affine loops that do the work of `op`, which is on memrefs and is left for the caller to erase.
FailureOr<SmallVector<Operation *, 4>> linalgOpToAffineLoops(RewriterBase &rewriter, LinalgOp op);

} // namespace minir::linalg
