// tensor.extract_slice, insert_slice and parallel_insert_slice.
//
// The type of the slice is its list of sizes, less any sizes of 1. A rewrite that learns a size therefore
// changes the list and the type together, and leaves out the same dimensions as before.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

/// The type of the tensor that `op` takes a slice of, or puts one into.
static RankedTensorType getWholeType(Operation *op) {
  return cast<RankedTensorType>(op->getOperand(isa<ExtractSliceOp>(op) ? 0 : 1).getType());
}

static RankedTensorType getSliceType(Operation *op) {
  return cast<RankedTensorType>(isa<ExtractSliceOp>(op) ? op->getResult(0).getType()
                                                        : op->getOperand(0).getType());
}

BitVector SliceOp::getDroppedDims() const {
  return *findDroppedDims(getStaticList(kSizes), getSliceType(*this).getShape());
}

void setSliceSizes(MutableArrayRef<OpFoldResult> sizes, const BitVector &dropped, ShapedType sliceType) {
  for (size_t dim = 0, kept = 0; dim < sizes.size(); ++dim)
    if (!dropped.test(dim))
      if (int64_t size = sliceType.getDimSize(kept++); ShapedType::isStatic(size))
        sizes[dim] = getAsIndexOpFoldResult(sliceType.getContext(), size);
}

LogicalResult SliceOp::verify() { return verifySlice(getWholeType(*this), getSliceType(*this)); }

static bool isSameSlice(SliceOp a, SliceOp b) {
  return a.hasSameListsAs(b) && getSliceType(a) == getSliceType(b);
}

static bool coversWholeTensor(SliceOp op) {
  return getSliceType(op) == getWholeType(op) && getWholeType(op).hasStaticShape() && op.hasZeroOffset() &&
         op.hasUnitStride();
}

/// Moves constant offsets, sizes and strides from the operands into the attributes.
template <class OpT> static LogicalResult makeSliceStatic(OpT op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), sizes = op.getMixedSizes(),
                            strides = op.getMixedStrides();
  if (failed(foldDynamicOffsetSizeList(offsets)) && failed(foldDynamicOffsetSizeList(sizes)) &&
      failed(foldDynamicStrideList(strides)))
    return rewriter.notifyMatchFailure(op, "no offset, size or stride operand is a valid constant");
  if (!isSliceInBounds(getWholeType(op), offsets, sizes, strides))
    return rewriter.notifyMatchFailure(op, "the slice would be out of bounds");

  RankedTensorType type =
      getSliceType(op).clone(dropDims(decomposeMixedValues(sizes).first, op.getDroppedDims()));
  if constexpr (std::is_same_v<OpT, ExtractSliceOp>) {
    return replaceWithCastOf(
        rewriter, op, rewriter.create<OpT>(op.getLoc(), type, op.getSource(), offsets, sizes, strides));
  } else {
    // An scf.forall.in_parallel has no room for a cast.
    rewriter.setInsertionPoint(isa<InsertSliceOp>(op) ? op.getOperation() : op->getParentOp());
    Value source = castTo(rewriter, op.getLoc(), op.getSource(), type);
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<OpT>(op, source, op.getDest(), offsets, sizes, strides);
    return success();
  }
}

/// Whether `makeSliceStatic` is to have its turn first.
static bool hasConstantIndexOperand(SliceOp op) {
  return any_of(op.getOperands(), [](Value operand) { return getConstantIntValue(operand).has_value(); });
}

// tensor.extract_slice

void ExtractSliceOp::build(OpBuilder &, OperationState &state, Type type, Value source,
                           ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                           ArrayRef<OpFoldResult> strides) {
  state.addTypes(type ? type
                      : cast<RankedTensorType>(source.getType()).clone(decomposeMixedValues(sizes).first));
  buildLists(state, source, offsets, sizes, strides);
}

void ExtractSliceOp::build(OpBuilder &builder, OperationState &state, Value source,
                           ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                           ArrayRef<OpFoldResult> strides) {
  build(builder, state, Type(), source, offsets, sizes, strides);
}

static SmallVector<OpFoldResult> asMixed(ValueRange values) { return {values.begin(), values.end()}; }

void ExtractSliceOp::build(OpBuilder &builder, OperationState &state, Value source, ValueRange offsets,
                           ValueRange sizes, ValueRange strides) {
  build(builder, state, source, asMixed(offsets), asMixed(sizes), asMixed(strides));
}

OpFoldResult ExtractSliceOp::fold(FoldAdaptor adaptor) {
  if (auto splat = dyn_cast<SplatElementsAttr>(adaptor.getSource()); splat && getType().tryGetNumElements())
    return splat.resizeSplat(getType());
  if (coversWholeTensor(*this))
    return getSource();
  auto insert = getSource().getDefiningOp<InsertSliceOp>();
  return insert && isSameSlice(insert, *this) ? insert.getSource() : Value();
}

/// extract_slice(cast(x)) -> extract_slice(x)
static LogicalResult skipCastUnderSlice(ExtractSliceOp op, PatternRewriter &rewriter) {
  Value source = getMoreStaticSource(op.getSource());
  if (!source || hasConstantIndexOperand(op))
    return rewriter.notifyMatchFailure(
        op, "the source is not a cast that only forgets sizes, or an operand is constant");
  if (!isSliceInBounds(cast<ShapedType>(source.getType()), op.getMixedOffsets(), op.getMixedSizes(),
                       op.getMixedStrides()))
    return rewriter.notifyMatchFailure(op, "the slice would be out of bounds");
  rewriter.modifyOpInPlace(op, [&] { op.getSourceMutable().set(source); });
  return success();
}

void ExtractSliceOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(makeSliceStatic<ExtractSliceOp>, "ExtractSliceOpConstantArgumentFolder");
  patterns.add(skipCastUnderSlice, "ExtractSliceOpCastFolder");
}

// tensor.insert_slice

void InsertSliceOp::build(OpBuilder &, OperationState &state, Value source, Value dest,
                          ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                          ArrayRef<OpFoldResult> strides) {
  state.addTypes(dest.getType());
  buildLists(state, {source, dest}, offsets, sizes, strides);
}

void InsertSliceOp::build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                          ValueRange offsets, ValueRange sizes, ValueRange strides) {
  build(builder, state, source, dest, asMixed(offsets), asMixed(sizes), asMixed(strides));
}

OpFoldResult InsertSliceOp::fold(FoldAdaptor) {
  if (coversWholeTensor(*this))
    return getSource();
  if (auto overwritten = getDest().getDefiningOp<InsertSliceOp>();
      overwritten && overwritten != *this && isSameSlice(overwritten, *this)) {
    getDestMutable().set(overwritten.getDest());
    return getResult();
  }
  auto extract = getSource().getDefiningOp<ExtractSliceOp>();
  bool putsBack = extract && extract.getSource() == getDest() && isSameSlice(extract, *this);
  return putsBack || any_of(getMixedSizes(), isZeroInteger) ? getDest() : Value();
}

/// insert_slice(cast(x), cast(y)) -> cast(insert_slice(x, y)); one of the casts is enough.
static LogicalResult skipCastsUnderInsert(InsertSliceOp op, PatternRewriter &rewriter) {
  Value source = getMoreStaticSource(op.getSource()), dest = getMoreStaticSource(op.getDest());
  if ((!source && !dest) || hasConstantIndexOperand(op))
    return rewriter.notifyMatchFailure(
        op, "no tensor is a cast that only forgets sizes, or an operand is constant");
  source = source ? source : op.getSource();
  dest = dest ? dest : op.getDest();
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), sizes = op.getMixedSizes(),
                            strides = op.getMixedStrides();
  setSliceSizes(sizes, op.getDroppedDims(), cast<ShapedType>(source.getType()));
  if (!isSliceInBounds(cast<ShapedType>(dest.getType()), offsets, sizes, strides))
    return rewriter.notifyMatchFailure(op, "the slice would be out of bounds");
  return replaceWithCastOf(
      rewriter, op, rewriter.create<InsertSliceOp>(op.getLoc(), source, dest, offsets, sizes, strides));
}

void InsertSliceOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(makeSliceStatic<InsertSliceOp>, "InsertSliceOpConstantArgumentFolder");
  patterns.add(skipCastsUnderInsert, "InsertSliceOpCastFolder");
}

// tensor.parallel_insert_slice

LogicalResult ParallelInsertSliceOp::verify() {
  // The scf dialect is a later layer, so its op is known by name.
  Operation *parent = getOperation()->getParentOp();
  if (!parent || parent->getName().getStringRef() != "scf.forall.in_parallel")
    return emitOpError("expects parent op 'scf.forall.in_parallel'");
  return verifySlice(getDestType(), getSourceType());
}

void ParallelInsertSliceOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(makeSliceStatic<ParallelInsertSliceOp>, "ParallelInsertSliceOpConstantArgumentFolder");
}

} // namespace minir::tensor
