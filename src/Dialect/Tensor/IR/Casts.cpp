// tensor.cast and tensor.bitcast. A cast that adds a size also asserts it, so no rewrite may lose that size.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

bool preservesStaticInformation(Type source, Type target) {
  auto from = dyn_cast<RankedTensorType>(source), to = dyn_cast<RankedTensorType>(target);
  if (!from || !to || from.getElementType() != to.getElementType() || from.getRank() != to.getRank() ||
      from.getEncoding() != to.getEncoding())
    return false;
  for (int64_t dim = 0; dim < from.getRank(); ++dim)
    if (from.isStaticDim(dim) && to.isDynamicDim(dim))
      return false;
  return true;
}

bool canFoldIntoConsumerOp(CastOp castOp) {
  return castOp && preservesStaticInformation(castOp.getType(), castOp.getSource().getType());
}

bool canFoldIntoProducerOp(CastOp castOp) {
  return castOp && preservesStaticInformation(castOp.getSource().getType(), castOp.getType());
}

Value getMoreStaticSource(Value value) {
  auto castOp = value.getDefiningOp<CastOp>();
  return canFoldIntoConsumerOp(castOp) ? Value(castOp.getSource()) : Value();
}

LogicalResult foldTensorCast(Operation *op) {
  bool changed = false;
  for (OpOperand &operand : op->getOpOperands()) {
    if (Value source = getMoreStaticSource(operand.get())) {
      operand.set(source);
      changed = true;
    }
  }
  return success(changed);
}

Value castTo(OpBuilder &builder, Location loc, Value value, Type type) {
  return value.getType() == type ? value : builder.create<CastOp>(loc, type, value);
}

LogicalResult replaceWithCastOf(PatternRewriter &rewriter, Operation *op, Value value) {
  rewriter.replaceOp(op, castTo(rewriter, op->getLoc(), value, op->getResult(0).getType()));
  return success();
}

bool CastOp::areCastCompatible(TypeRange inputs, TypeRange outputs) {
  if (inputs.size() != 1 || outputs.size() != 1)
    return false;
  auto from = dyn_cast<TensorType>(inputs[0]), to = dyn_cast<TensorType>(outputs[0]);
  return from && to && from.getElementType() == to.getElementType() &&
         succeeded(verifyCompatibleShape(from, to));
}

OpFoldResult CastOp::fold(FoldAdaptor) { return getSource().getType() == getType() ? getSource() : Value(); }

/// cast(cast(x)) -> cast(x)
static LogicalResult mergeCasts(CastOp op, PatternRewriter &rewriter) {
  auto inner = op.getSource().getDefiningOp<CastOp>();
  if (!inner)
    return rewriter.notifyMatchFailure(op, "the source is not a cast");
  TensorType first = inner.getSource().getType(), middle = inner.getType(), last = op.getType();
  if (failed(verifyCompatibleShape(first, last)))
    return rewriter.notifyMatchFailure(op, "the two casts can never both succeed");

  auto knowsSize = [](TensorType type, int64_t dim) { return type.hasRank() && type.isStaticDim(dim); };
  bool assertsMore = middle.hasRank() && !first.hasRank() && !last.hasRank();
  for (int64_t dim = 0; dim < middle.getRank(); ++dim)
    assertsMore |= middle.isStaticDim(dim) && !knowsSize(first, dim) && !knowsSize(last, dim);
  if (assertsMore)
    return rewriter.notifyMatchFailure(op, "the type in the middle asserts more than the other two");
  rewriter.replaceOpWithNewOp<CastOp>(op, last, inner.getSource());
  return success();
}

/// cast(extract_slice(x)) -> extract_slice(x), with the sizes that the cast adds.
static LogicalResult moveCastIntoSlice(CastOp op, PatternRewriter &rewriter) {
  auto slice = op.getSource().getDefiningOp<ExtractSliceOp>();
  if (!slice || !canFoldIntoProducerOp(op) || slice.getType() == op.getType())
    return rewriter.notifyMatchFailure(op, "the cast does not add sizes to a slice");
  SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
  setSliceSizes(sizes, slice.getDroppedDims(), op.getType());
  if (!isSliceInBounds(slice.getSourceType(), slice.getMixedOffsets(), sizes, slice.getMixedStrides()))
    return rewriter.notifyMatchFailure(op, "the slice would be out of bounds");
  rewriter.replaceOpWithNewOp<ExtractSliceOp>(op, op.getType(), slice.getSource(), slice.getMixedOffsets(),
                                              sizes, slice.getMixedStrides());
  return success();
}

void CastOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeCasts, "ChainedTensorCast").add(moveCastIntoSlice, "TensorCastExtractSlice");
}

LogicalResult BitcastOp::verify() {
  TensorType from = getSource().getType(), to = getType();
  if (!from.getElementType().isIntOrFloat() || !to.getElementType().isIntOrFloat())
    return emitOpError() << "needs integer or float elements, but casts " << from << " to " << to;
  if (from.getElementTypeBitWidth() != to.getElementTypeBitWidth() || failed(verifyCompatibleShape(from, to)))
    return emitOpError() << "cannot cast " << from << " to " << to
                         << ": the element widths and the shapes must agree";
  return success();
}

OpFoldResult BitcastOp::fold(FoldAdaptor) {
  return getSource().getType() == getType() ? getSource() : Value();
}

/// bitcast(bitcast(x)) -> bitcast(x)
static LogicalResult mergeBitcasts(BitcastOp op, PatternRewriter &rewriter) {
  auto inner = op.getSource().getDefiningOp<BitcastOp>();
  if (!inner || failed(verifyCompatibleShape(inner.getSource().getType(), op.getType())))
    return rewriter.notifyMatchFailure(op, "the source is not a bitcast from a compatible shape");
  rewriter.replaceOpWithNewOp<BitcastOp>(op, op.getType(), inner.getSource());
  return success();
}

void BitcastOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeBitcasts, "ChainedTensorBitcast");
}

} // namespace minir::tensor
