// tensor.extract and tensor.insert. An index out of bounds is valid IR, in code that must not run; it never
// folds.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

static LogicalResult verifyIndices(Operation *op, RankedTensorType type, ValueRange indices) {
  if (int64_t(indices.size()) != type.getRank())
    return op->emitOpError() << "expected " << type.getRank() << " indices, got " << indices.size();
  return success();
}

/// The row-major position of constant indices within a static shape.
static std::optional<int64_t> getFlatPosition(ShapedType type, ArrayRef<Attribute> indices) {
  if (type.tryGetNumElements().value_or(0) == 0)
    return std::nullopt;
  int64_t position = 0;
  for (auto [attr, size] : zip(indices, type.getShape())) {
    auto index = dyn_cast<IntegerAttr>(attr);
    if (!index || index.getInt() < 0 || index.getInt() >= size)
      return std::nullopt;
    position = position * size + index.getInt();
  }
  return position;
}

Type ExtractOp::inferResultType(Adaptor adaptor) {
  auto type = dyn_cast<RankedTensorType>(adaptor.getTensor().getType());
  return type ? type.getElementType() : Type();
}

LogicalResult ExtractOp::verify() { return verifyIndices(*this, getTensor().getType(), getIndices()); }

OpFoldResult ExtractOp::fold(FoldAdaptor adaptor) {
  // No op that we have makes a complex constant.
  auto dense =
      isa<ComplexType>(getType()) ? DenseElementsAttr() : dyn_cast<DenseElementsAttr>(adaptor.getTensor());
  if (dense && dense.isSplat())
    return dense.getSplatValue<Attribute>();
  if (auto insert = getTensor().getDefiningOp<InsertOp>())
    if (isEqualConstantIntOrValueArray(getAsOpFoldResult(insert.getIndices()),
                                       getAsOpFoldResult(getIndices())))
      return insert.getScalar();

  std::optional<int64_t> position = getFlatPosition(getTensor().getType(), adaptor.getIndices());
  if (!position)
    return {};
  if (auto elements = getTensor().getDefiningOp<FromElementsOp>())
    return elements.getElements()[*position];
  return dense ? dense.getValue<Attribute>(*position) : Attribute();
}

/// cast(x)[i] -> x[i]
static LogicalResult skipCastUnderExtract(ExtractOp op, PatternRewriter &rewriter) {
  auto castOp = op.getTensor().getDefiningOp<CastOp>();
  if (!castOp || !castOp.getSource().getType().hasRank())
    return rewriter.notifyMatchFailure(op, "the tensor is not cast from a ranked one");
  rewriter.replaceOpWithNewOp<ExtractOp>(op, castOp.getSource(), op.getIndices());
  return success();
}

/// index_cast(x)[i] -> index_cast(x[i])
static LogicalResult extractBeforeIndexCast(ExtractOp op, PatternRewriter &rewriter) {
  auto indexCast = op.getTensor().getDefiningOp<arith::IndexCastOp>();
  if (!indexCast || !isa<RankedTensorType>(indexCast->getOperand(0).getType()))
    return rewriter.notifyMatchFailure(op, "the tensor is not an index_cast of a ranked one");
  Value element = rewriter.create<ExtractOp>(op.getLoc(), indexCast->getOperand(0), op.getIndices());
  rewriter.replaceOpWithNewOp<arith::IndexCastOp>(op, op.getType(), element);
  return success();
}

void ExtractOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(skipCastUnderExtract, "ExtractFromTensorCast")
      .add(extractBeforeIndexCast, "ExtractElementFromIndexCast");
}

LogicalResult InsertOp::verify() {
  if (getScalar().getType() != getType().getElementType())
    return emitOpError() << "cannot insert an element of type " << getScalar().getType() << " into "
                         << getType();
  return verifyIndices(*this, getType(), getIndices());
}

OpFoldResult InsertOp::fold(FoldAdaptor adaptor) {
  auto splat = dyn_cast<SplatElementsAttr>(adaptor.getDest());
  return splat && splat.getSplatValue<Attribute>() == adaptor.getScalar() ? splat : Attribute();
}

} // namespace minir::tensor
