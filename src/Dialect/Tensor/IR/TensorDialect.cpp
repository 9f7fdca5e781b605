// Registers the tensor ops, and holds the one pattern that is for ops of any dialect.
#include "Dialect/Tensor/IR/TensorDetail.h"

#include "IR/LocalVerifier.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::tensor {

TensorDialect::TensorDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<TensorDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->getOrLoadDialect<arith::ArithDialect>();
  context->getOrLoadDialect<affine::AffineDialect>();
  addOperations<BitcastOp, CastOp, CollapseShapeOp, ConcatOp, DimOp, EmptyOp, ExpandShapeOp, ExtractOp,
                ExtractSliceOp, FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, ParallelInsertSliceOp,
                PadOp, RankOp, ReshapeOp, SplatOp, YieldOp>();
  setLacking("gather scatter");
}

Operation *TensorDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

/// Whether `op` verifies, without reporting why not.
static bool verifiesQuietly(Operation *op) {
  ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) { return success(); });
  return succeeded(minir::detail::verifyLocally(op));
}

/// op(cast(x)) -> cast(op(x)), for a destination-style op and casts that only forget sizes.
static LogicalResult absorbOperandCasts(DestinationStyleOpInterface op, PatternRewriter &rewriter) {
  if (isa<InsertSliceOp>(op))
    return rewriter.notifyMatchFailure(op, "the sizes of a slice would have to change too");
  if (none_of(op->getOperands(), getMoreStaticSource))
    return rewriter.notifyMatchFailure(op, "no operand is a cast that only forgets sizes");

  SmallVector<Value> oldOperands(op->getOperands());
  SmallVector<Type> oldTypes(op->getResultTypes());
  auto setOperands = [&](ValueRange operands) {
    op->setOperands(operands);
    for (OpResult result : op->getResults())
      result.setType(op.getTiedOpOperand(result)->get().getType());
  };
  rewriter.startOpModification(op);
  setOperands(map_to_vector(oldOperands, [](Value operand) {
    Value source = getMoreStaticSource(operand);
    return source ? source : operand;
  }));
  // The casts may hide sizes that contradict each other, in code that never runs.
  if (!verifiesQuietly(op)) {
    setOperands(oldOperands);
    rewriter.cancelOpModification(op);
    return rewriter.notifyMatchFailure(op, "the op would be invalid with the sizes behind the casts");
  }
  rewriter.finalizeOpModification(op);

  rewriter.setInsertionPointAfter(op);
  for (auto [result, oldType] : zip(op->getResults(), oldTypes))
    if (Value restored = castTo(rewriter, op.getLoc(), result, oldType); restored != result)
      rewriter.replaceAllUsesExcept(result, restored, restored.getDefiningOp());
  return success();
}

void TensorDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  patterns.add(absorbOperandCasts, "FoldTensorCastProducerOp");
}

} // namespace minir::tensor
