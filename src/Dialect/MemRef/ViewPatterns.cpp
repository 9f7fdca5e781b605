// The folds and canonicalization patterns of memref's views.
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

namespace minir::memref {

/// Replaces the one result of `op` with `value`, cast to the result's type if it has another.
static LogicalResult replaceWithView(PatternRewriter &rewriter, Operation *op, Value value) {
  Type type = op->getResult(0).getType();
  rewriter.replaceOp(op,
                     value.getType() == type ? value : rewriter.create<CastOp>(op->getLoc(), type, value));
  return success();
}

/// The source of the cast that defines `value`, if that cast only forgets numbers; otherwise null.
static TypedValue<MemRefType> getBetterKnownSource(Value value) {
  auto castOp = value.getDefiningOp<CastOp>();
  bool forgets = castOp && castOp.getSource() != value && CastOp::canFoldIntoConsumerOp(castOp);
  return forgets ? cast<TypedValue<MemRefType>>(Value(castOp.getSource())) : nullptr;
}

// memref.subview

/// Whether the view has all the elements of its source, in their places.
static bool showsAllOfSource(SubViewOp op) {
  MemRefType source = op.getSourceType();
  if (op.getType().getRank() != source.getRank() || !op.hasZeroOffset() || !op.hasUnitStride())
    return false;
  if (source.hasStaticShape())
    return source.getShape() == op.getStaticSizes();
  auto inner = op.getSource().getDefiningOp<SubViewOp>();
  return inner && inner != op && inner.getMixedSizes() == op.getMixedSizes();
}

OpFoldResult SubViewOp::fold(FoldAdaptor) {
  return getType() == getSourceType() && showsAllOfSource(*this) ? getSource() : Value();
}

/// Makes the view anew from what is now known: constant operands, and the source of a cast.
static LogicalResult makeSubViewStatic(SubViewOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), sizes = op.getMixedSizes(),
                            strides = op.getMixedStrides();
  bool learned = succeeded(foldDynamicOffsetSizeList(offsets));
  learned |= succeeded(foldDynamicOffsetSizeList(sizes));
  learned |= succeeded(foldDynamicStrideList(strides));
  TypedValue<MemRefType> source = learned ? nullptr : getBetterKnownSource(op.getSource());
  if (!learned && !source)
    return rewriter.notifyMatchFailure(op, "no operand is a valid constant, or a cast that only forgets");
  source = source ? source : op.getSource();
  if (!isSliceInBounds(source.getType(), offsets, sizes, strides))
    return rewriter.notifyMatchFailure(op, "the view would be out of bounds");

  MemRefType full = SubViewOp::inferResultType(source.getType(), offsets, sizes, strides);
  auto [fullStrides, offset] = full.getStridesAndOffset();
  BitVector dropped = op.getDroppedDims();
  auto layout = StridedLayoutAttr::get(op.getContext(), offset, dropDims(fullStrides, dropped));
  auto type = MemRefType::get(dropDims(full.getShape(), dropped), full.getElementType(), layout,
                              full.getMemorySpace());
  if (!CastOp::areCastCompatible(type, op.getType()))
    return rewriter.notifyMatchFailure(op, "the constants contradict the type of the result");
  return replaceWithView(rewriter, op,
                         rewriter.create<SubViewOp>(op.getLoc(), type, source, offsets, sizes, strides));
}

static LogicalResult skipWholeSubView(SubViewOp op, PatternRewriter &rewriter) {
  if (!showsAllOfSource(op) || !CastOp::areCastCompatible(op.getSourceType(), op.getType()))
    return rewriter.notifyMatchFailure(op, "the view is not all of its source");
  return replaceWithView(rewriter, op, op.getSource());
}

void SubViewOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(makeSubViewStatic, "MakeSubViewStatic").add(skipWholeSubView, "SkipWholeSubView");
}

// memref.reinterpret_cast and memref.view

/// The op takes only the allocation from its source, so it can skip the views that keep that.
OpFoldResult ReinterpretCastOp::fold(FoldAdaptor) {
  Operation *inner = getSource().getDefiningOp();
  auto subview = dyn_cast_or_null<SubViewOp>(inner);
  if (inner != getOperation() &&
      (isa_and_present<ReinterpretCastOp, CastOp>(inner) || (subview && subview.hasZeroOffset()))) {
    getSourceMutable().set(inner->getOperand(0));
    return getResult();
  }
  auto [strides, offset] = getType().getStridesAndOffset();
  bool changesNothing = getSource().getType() == getType() && getType().hasStaticShape() && offset == 0 &&
                        ShapedType::isStaticShape(strides) && getSource() != getResult();
  return changesNothing ? getSource() : Value();
}

OpFoldResult ViewOp::fold(FoldAdaptor) {
  bool changesNothing = getSource().getType() == getType() && getType().hasStaticShape() &&
                        isZeroInteger(getByteShift()) && getSource() != getResult();
  return changesNothing ? getSource() : Value();
}

/// view(%c4) : memref<?xf32> -> cast(view() : memref<4xf32>).
static LogicalResult inlineConstantViewSizes(ViewOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> sizes = getMixedValues(op.getType().getShape(), op.getSizes(), rewriter);
  if (failed(foldDynamicOffsetSizeList(sizes)))
    return rewriter.notifyMatchFailure(op, "no size operand is a valid constant");
  auto [shape, dynamicSizes] = decomposeMixedValues(sizes);
  return replaceWithView(rewriter, op,
                         rewriter.create<ViewOp>(op.getLoc(), op.getType().clone(shape), op.getSource(),
                                                 op.getByteShift(), dynamicSizes));
}

static LogicalResult skipCastUnderView(ViewOp op, PatternRewriter &rewriter) {
  TypedValue<MemRefType> source = getBetterKnownSource(op.getSource());
  if (!source || !source.getType().getLayout().isIdentity())
    return rewriter.notifyMatchFailure(op, "the source is not a cast that only forgets its size");
  rewriter.modifyOpInPlace(op, [&] { op.getSourceMutable().set(source); });
  return success();
}

void ViewOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineConstantViewSizes, "InlineConstantViewSizes")
      .add(skipCastUnderView, "SkipCastUnderView");
}

// memref.collapse_shape and memref.expand_shape

/// A reshape that changes nothing, or that undoes the one before it.
static OpFoldResult foldReshapedView(ReassociativeReshapeOp op) {
  MemRefType type = op.getResultType();
  if (op.getSrcType() == type)
    return op.getOperand(0);
  auto inner = op.getOperand(0).getDefiningOp<ReassociativeReshapeOp>();
  if (!inner || inner->getName() == op->getName() || inner.getSrcType() != type)
    return {};
  bool mergesWhatWasSplit =
      isa<ExpandShapeOp>(inner) && inner.getReassociationIndices() == op.getReassociationIndices();
  return mergesWhatWasSplit || isDeterminedByCount(type.getShape()) ? inner.getOperand(0) : Value();
}

OpFoldResult CollapseShapeOp::fold(FoldAdaptor) { return foldReshapedView(*this); }
OpFoldResult ExpandShapeOp::fold(FoldAdaptor) { return foldReshapedView(*this); }

/// Two collapses in a row, or two expands, are one.
template <class OpT> static LogicalResult composeReshapedViews(OpT op, PatternRewriter &rewriter) {
  auto inner = op.getSrc().template getDefiningOp<OpT>();
  if (!inner || !inner.getSrcType().getLayout().isIdentity())
    return rewriter.notifyMatchFailure(op, "the source is not a like reshape with the identity layout");
  auto groups = composeReassociationIndices(inner.getReassociationIndices(), op.getReassociationIndices());
  if (!groups)
    return rewriter.notifyMatchFailure(op, "the reassociations do not compose");
  if constexpr (std::is_same_v<OpT, ExpandShapeOp>)
    rewriter.replaceOpWithNewOp<OpT>(op, op.getType(), inner.getSrc(), *groups, op.getMixedOutputShape());
  else
    rewriter.replaceOpWithNewOp<OpT>(op, op.getType(), inner.getSrc(), *groups);
  return success();
}

/// collapse_shape(cast(x)) -> cast(collapse_shape(x)).
static LogicalResult skipCastUnderCollapsedView(CollapseShapeOp op, PatternRewriter &rewriter) {
  TypedValue<MemRefType> source = getBetterKnownSource(op.getSrc());
  SmallVector<ReassociationIndices, 4> groups = op.getReassociationIndices();
  MemRefType type = source ? CollapseShapeOp::computeCollapsedType(source.getType(), groups) : MemRefType();
  if (!type || !CastOp::areCastCompatible(type, op.getType()))
    return rewriter.notifyMatchFailure(op, "the source is not a cast of a memref that could be collapsed");
  return replaceWithView(rewriter, op, rewriter.create<CollapseShapeOp>(op.getLoc(), type, source, groups));
}

void CollapseShapeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(composeReshapedViews<CollapseShapeOp>, "ComposeCollapsedViews")
      .add(skipCastUnderCollapsedView, "SkipCastUnderCollapsedView");
}

void ExpandShapeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(composeReshapedViews<ExpandShapeOp>, "ComposeExpandedViews");
}

// The others.

OpFoldResult TransposeOp::fold(FoldAdaptor) {
  if (getPermutation().isIdentity() && getType() == getIn().getType())
    return getIn();
  auto inner = getIn().getDefiningOp<TransposeOp>();
  if (!inner || inner == *this)
    return {};
  setPermutation(getPermutation().compose(inner.getPermutation()));
  getInMutable().set(inner.getIn());
  return getResult();
}

OpFoldResult AssumeAlignmentOp::fold(FoldAdaptor) {
  auto inner = getMemref().getDefiningOp<AssumeAlignmentOp>();
  return inner && inner != *this && inner.getAlignment() == getAlignment() ? getMemref() : Value();
}

/// What the type of the source says need not be asked for.
static LogicalResult inlineStaticMetadata(ExtractStridedMetadataOp op, PatternRewriter &rewriter) {
  auto [strides, offset] = op.getSource().getType().getStridesAndOffset();
  SmallVector<int64_t> numbers = {offset};
  append_range(numbers, op.getSource().getType().getShape());
  append_range(numbers, strides);
  bool changed = false;
  for (auto [result, number] : zip(op.getResults().drop_front(), numbers)) {
    if (ShapedType::isDynamic(number) || result.use_empty())
      continue;
    rewriter.replaceAllUsesWith(result, rewriter.create<arith::ConstantIndexOp>(op.getLoc(), number));
    changed = true;
  }
  return changed ? success() : rewriter.notifyMatchFailure(op, "no result that is used is static");
}

void ExtractStridedMetadataOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineStaticMetadata, "InlineStaticMetadata");
}

} // namespace minir::memref
