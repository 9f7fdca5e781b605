// tensor.extract_slice and tensor.insert_slice.
//
// The type of the slice is its list of sizes, less any sizes of 1. A rewrite that learns a size therefore
// changes the list and the type together, and leaves out the same dimensions as before.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {
namespace {

/// An extract or an insert, seen alike.
struct SliceParts {
  template <class OpT>
  SliceParts(OpT op, RankedTensorType whole, RankedTensorType slice)
      : whole(whole), slice(slice), dynamic{op.getOffsets(), op.getSizes(), op.getStrides()},
        numbers{op.getStaticOffsets(), op.getStaticSizes(), op.getStaticStrides()} {}

  enum List { Offsets, Sizes, Strides };
  SmallVector<OpFoldResult> getMixed(List list) const {
    return getMixedValues(numbers[list], dynamic[list], whole.getContext());
  }

  RankedTensorType whole, slice;
  ValueRange dynamic[3];
  ArrayRef<int64_t> numbers[3];
};

} // namespace

static SliceParts getSliceParts(Operation *op) {
  if (auto extract = dyn_cast<ExtractSliceOp>(op))
    return {extract, extract.getSourceType(), extract.getType()};
  auto insert = cast<InsertSliceOp>(op);
  return {insert, insert.getDestType(), insert.getSourceType()};
}

SmallVector<OpFoldResult> SliceOp::getMixedOffsets() const {
  return getSliceParts(*this).getMixed(SliceParts::Offsets);
}
SmallVector<OpFoldResult> SliceOp::getMixedSizes() const {
  return getSliceParts(*this).getMixed(SliceParts::Sizes);
}
SmallVector<OpFoldResult> SliceOp::getMixedStrides() const {
  return getSliceParts(*this).getMixed(SliceParts::Strides);
}

/// The sizes of 1 that must be left out of `sizes` to give `shape`, the earliest possible; nothing if none
/// do.
static std::optional<BitVector> findDroppedDims(ArrayRef<int64_t> sizes, ArrayRef<int64_t> shape) {
  BitVector dropped(sizes.size());
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (!shape.empty() && shape.back() == sizes[dim])
      shape = shape.drop_back();
    else if (sizes[dim] == 1)
      dropped.set(dim);
    else
      return std::nullopt;
  }
  return shape.empty() ? std::optional(dropped) : std::nullopt;
}

BitVector SliceOp::getDroppedDims() const {
  SliceParts parts = getSliceParts(*this);
  return *findDroppedDims(parts.numbers[SliceParts::Sizes], parts.slice.getShape());
}

void setSliceSizes(MutableArrayRef<OpFoldResult> sizes, const BitVector &dropped, ShapedType sliceType) {
  for (size_t dim = 0, kept = 0; dim < sizes.size(); ++dim)
    if (!dropped.test(dim))
      if (int64_t size = sliceType.getDimSize(kept++); ShapedType::isStatic(size))
        sizes[dim] = getAsIndexOpFoldResult(sliceType.getContext(), size);
}

/// The type of the slice of `op`, were its sizes `sizes`.
static RankedTensorType getResizedSliceType(SliceOp op, ArrayRef<OpFoldResult> sizes) {
  BitVector dropped = op.getDroppedDims();
  SmallVector<int64_t> all = decomposeMixedValues(sizes).first, shape;
  for (size_t dim = 0; dim < all.size(); ++dim)
    if (!dropped.test(dim))
      shape.push_back(all[dim]);
  return getSliceParts(op).slice.clone(shape);
}

/// The first dimension in which the static numbers put the first or the last element outside `whole`.
static std::optional<int64_t> findDimOutOfBounds(ShapedType whole, ArrayRef<int64_t> offsets,
                                                 ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  for (int64_t dim = 0; dim < whole.getRank(); ++dim) {
    if (whole.isDynamicDim(dim) || ShapedType::isDynamic(offsets[dim]))
      continue;
    __int128_t last = offsets[dim];
    if (ShapedType::isStatic(sizes[dim]) && ShapedType::isStatic(strides[dim]))
      last += __int128_t(sizes[dim] - 1) * strides[dim];
    if (offsets[dim] >= whole.getDimSize(dim) || last >= whole.getDimSize(dim))
      return dim;
  }
  return std::nullopt;
}

bool isSliceInBounds(ShapedType whole, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                     ArrayRef<OpFoldResult> strides) {
  return !findDimOutOfBounds(whole, decomposeMixedValues(offsets).first, decomposeMixedValues(sizes).first,
                             decomposeMixedValues(strides).first);
}

LogicalResult SliceOp::verify() {
  auto [whole, slice, dynamic, numbers] = getSliceParts(*this);
  const StringRef names[] = {"offset", "size", "stride"};
  for (auto list : {SliceParts::Offsets, SliceParts::Sizes, SliceParts::Strides}) {
    if (failed(verifyListOfOperandsOrIntegers(*this, names[list], whole.getRank(), numbers[list],
                                              dynamic[list])))
      return failure();
    for (int64_t number : numbers[list])
      if (list != SliceParts::Strides && number < 0 && ShapedType::isStatic(number))
        return emitOpError() << "has the negative " << names[list] << " " << number;
  }
  auto [offsets, sizes, strides] = numbers;
  if (slice.getElementType() != whole.getElementType())
    return emitOpError() << "expected the slice to have the element type " << whole.getElementType()
                         << ", got " << slice;
  if (!findDroppedDims(sizes, slice.getShape()))
    return emitOpError() << "expected the slice to have the type " << whole.clone(sizes)
                         << ", or that type without some sizes of 1, got " << slice;
  if (std::optional<int64_t> dim = findDimOutOfBounds(whole, offsets, sizes, strides))
    return emitOpError() << "the slice runs out of the bounds of " << whole << " in dimension " << *dim;
  return success();
}

static bool isSameSlice(SliceOp a, SliceOp b) {
  SliceParts first = getSliceParts(a), second = getSliceParts(b);
  for (auto list : {SliceParts::Offsets, SliceParts::Sizes, SliceParts::Strides})
    if (first.numbers[list] != second.numbers[list] || first.dynamic[list] != second.dynamic[list])
      return false;
  return first.slice == second.slice;
}

static bool coversWholeTensor(SliceOp op) {
  SliceParts parts = getSliceParts(op);
  return parts.slice == parts.whole && parts.whole.hasStaticShape() && op.hasZeroOffset() &&
         op.hasUnitStride();
}

/// Moves constant offsets, sizes and strides from the operands into the attributes.
static LogicalResult makeSliceStatic(SliceOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), sizes = op.getMixedSizes(),
                            strides = op.getMixedStrides();
  if (failed(foldDynamicOffsetSizeList(offsets)) && failed(foldDynamicOffsetSizeList(sizes)) &&
      failed(foldDynamicStrideList(strides)))
    return rewriter.notifyMatchFailure(op, "no offset, size or stride operand is a valid constant");
  if (!isSliceInBounds(getSliceParts(op).whole, offsets, sizes, strides))
    return rewriter.notifyMatchFailure(op, "the slice would be out of bounds");

  RankedTensorType type = getResizedSliceType(op, sizes);
  Value source = op.getOperand(0);
  if (isa<ExtractSliceOp>(op))
    return replaceWithCastOf(
        rewriter, op, rewriter.create<ExtractSliceOp>(op.getLoc(), type, source, offsets, sizes, strides));
  rewriter.replaceOpWithNewOp<InsertSliceOp>(op, castTo(rewriter, op.getLoc(), source, type),
                                             op.getOperand(1), offsets, sizes, strides);
  return success();
}

/// Whether `makeSliceStatic` is to have its turn first.
static bool hasConstantIndexOperand(SliceOp op) {
  return any_of(op.getOperands(), [](Value operand) { return getConstantIntValue(operand).has_value(); });
}

// tensor.extract_slice

void ExtractSliceOp::build(OpBuilder &builder, OperationState &state, Type type, Value source,
                           ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                           ArrayRef<OpFoldResult> strides) {
  auto [staticOffsets, dynamicOffsets] = decomposeMixedValues(offsets);
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(sizes);
  auto [staticStrides, dynamicStrides] = decomposeMixedValues(strides);
  if (!type)
    type = cast<RankedTensorType>(source.getType()).clone(staticSizes);
  buildFields(builder, state, type, source, dynamicOffsets, dynamicSizes, dynamicStrides, staticOffsets,
              staticSizes, staticStrides);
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
  patterns.add([](ExtractSliceOp op, PatternRewriter &rewriter) { return makeSliceStatic(op, rewriter); },
               "ExtractSliceOpConstantArgumentFolder");
  patterns.add(skipCastUnderSlice, "ExtractSliceOpCastFolder");
}

// tensor.insert_slice

void InsertSliceOp::build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                          ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                          ArrayRef<OpFoldResult> strides) {
  auto [staticOffsets, dynamicOffsets] = decomposeMixedValues(offsets);
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(sizes);
  auto [staticStrides, dynamicStrides] = decomposeMixedValues(strides);
  buildFields(builder, state, dest.getType(), source, dest, dynamicOffsets, dynamicSizes, dynamicStrides,
              staticOffsets, staticSizes, staticStrides);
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
  patterns.add([](InsertSliceOp op, PatternRewriter &rewriter) { return makeSliceStatic(op, rewriter); },
               "InsertSliceOpConstantArgumentFolder");
  patterns.add(skipCastsUnderInsert, "InsertSliceOpCastFolder");
}

} // namespace minir::tensor
