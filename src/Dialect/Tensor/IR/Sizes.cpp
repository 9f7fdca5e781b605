// tensor.dim and tensor.rank. Asking an earlier tensor for a size often leaves the later one without users.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

OpFoldResult getMixedSize(OpBuilder &builder, Location loc, Value value, int64_t dim) {
  int64_t size = cast<RankedTensorType>(value.getType()).getDimSize(dim);
  return ShapedType::isDynamic(size) ? OpFoldResult(builder.createOrFold<DimOp>(loc, value, dim))
                                     : builder.getIndexAttr(size);
}

SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location loc, Value value) {
  SmallVector<OpFoldResult> sizes;
  for (int64_t dim = 0, rank = cast<RankedTensorType>(value.getType()).getRank(); dim < rank; ++dim)
    sizes.push_back(getMixedSize(builder, loc, value, dim));
  return sizes;
}

SmallVector<Value> createDynamicDimValues(OpBuilder &builder, Location loc, Value value) {
  auto type = cast<RankedTensorType>(value.getType());
  SmallVector<Value> sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim))
      sizes.push_back(builder.create<DimOp>(loc, value, dim));
  return sizes;
}

void DimOp::build(OpBuilder &builder, OperationState &state, Value source, int64_t index) {
  buildFields(builder, state, source, Value(builder.create<arith::ConstantIndexOp>(state.location, index)));
}

/// The dimension that `op` asks for, if it is known to exist.
static std::optional<int64_t> getValidDim(DimOp op) {
  std::optional<int64_t> dim = op.getConstantIndex();
  return dim && *dim >= 0 && *dim < op.getSource().getType().getRank() ? dim : std::nullopt;
}

Speculation::Speculatability DimOp::getSpeculatability() {
  return getValidDim(*this) ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

LogicalResult DimOp::verify() {
  TensorType type = getSource().getType();
  if (type.hasRank() && type.getRank() == 0)
    return emitOpError() << "needs a tensor that has dimensions, but got " << type;
  return success();
}

OpFoldResult DimOp::fold(FoldAdaptor) {
  std::optional<int64_t> dim = getValidDim(*this);
  if (!dim)
    return {};
  TensorType type = getSource().getType();
  if (type.isStaticDim(*dim))
    return getAsIndexOpFoldResult(getContext(), type.getDimSize(*dim));
  if (auto generate = getSource().getDefiningOp<GenerateOp>())
    return generate.getDynamicExtents()[type.getDynamicDimIndex(*dim)];
  if (auto slice = getSource().getDefiningOp<ExtractSliceOp>();
      slice && slice.getSourceType().getRank() == type.getRank())
    return slice.getMixedSizes()[*dim];
  return succeeded(foldTensorCast(*this)) ? getResult() : Value();
}

/// dim(cast(x), i) -> dim(x, i)
static LogicalResult skipCastUnderDim(DimOp op, PatternRewriter &rewriter) {
  auto castOp = op.getSource().getDefiningOp<CastOp>();
  if (!castOp)
    return rewriter.notifyMatchFailure(op, "the source is not a cast");
  if (TensorType type = castOp.getSource().getType(); type.hasRank() && type.getRank() == 0)
    return rewriter.notifyMatchFailure(op, "the source of the cast has no dimensions");
  rewriter.replaceOpWithNewOp<DimOp>(op, castOp.getSource(), op.getIndex());
  return success();
}

/// dim(op(outs: init), i) -> dim(init, i)
static LogicalResult askInitForDim(DimOp op, PatternRewriter &rewriter) {
  auto producer = op.getSource().getDefiningOp<DestinationStyleOpInterface>();
  if (!producer)
    return rewriter.notifyMatchFailure(op, "the source is not the result of a destination-style op");
  Value init = producer.getTiedOpOperand(cast<OpResult>(op.getSource()))->get();
  rewriter.modifyOpInPlace(op, [&] { op.getSourceMutable().set(init); });
  return success();
}

/// dim(reshape(x, shape), i) -> shape[i]
static LogicalResult readDimFromShape(DimOp op, PatternRewriter &rewriter) {
  auto reshape = op.getSource().getDefiningOp<ReshapeOp>();
  if (!reshape)
    return rewriter.notifyMatchFailure(op, "the source is not a tensor.reshape");
  Value size = rewriter.create<ExtractOp>(op.getLoc(), reshape.getShape(), ValueRange{op.getIndex()});
  if (!size.getType().isIndex())
    size = rewriter.create<arith::IndexCastOp>(op.getLoc(), op.getType(), size);
  rewriter.replaceOp(op, size);
  return success();
}

/// dim(empty(%n), 0) -> %n
static LogicalResult readDimFromEmpty(DimOp op, PatternRewriter &rewriter) {
  auto empty = op.getSource().getDefiningOp<EmptyOp>();
  std::optional<int64_t> dim = empty ? getValidDim(op) : std::nullopt;
  if (!dim || empty.getType().isStaticDim(*dim))
    return rewriter.notifyMatchFailure(op, "the size is not an operand of a tensor.empty");
  rewriter.replaceOp(op, empty.getDynamicSize(*dim));
  return success();
}

void DimOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(skipCastUnderDim, "DimOfCastOp")
      .add(askInitForDim, "DimOfDestOp")
      .add(readDimFromShape, "DimOfReshapeOp")
      .add(readDimFromEmpty, "FoldEmptyTensorWithDimOp");
}

OpFoldResult RankOp::fold(FoldAdaptor) {
  TensorType type = getTensor().getType();
  return type.hasRank() ? getAsIndexOpFoldResult(getContext(), type.getRank()) : OpFoldResult();
}

} // namespace minir::tensor
