// The layout of each kind of view, and the two passes that spell it out as a memref.reinterpret_cast.
#include "Lowering/At.h"
#include "Lowering/Expand/StridedLayout.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

StridedLayout StridedLayout::of(MemRefType type) {
  auto getKnown = [&](int64_t number) {
    return ShapedType::isDynamic(number) ? OpFoldResult() : getAsIndexOpFoldResult(type.getContext(), number);
  };
  auto [strides, offset] = type.getStridesAndOffset();
  StridedLayout layout = {getKnown(offset), {}, {}};
  for (auto [size, stride] : zip(type.getShape(), strides)) {
    layout.sizes.push_back(getKnown(size));
    layout.strides.push_back(getKnown(stride));
  }
  return layout;
}

StridedLayout StridedLayout::getContiguous(ArrayRef<OpFoldResult> sizes, const ScalarBuilder &b) {
  StridedLayout layout = {b.builder.getIndexAttr(0), {sizes.begin(), sizes.end()}, {}};
  layout.strides.assign(sizes.size(), b.builder.getIndexAttr(1));
  for (size_t dim = sizes.size(); dim > 1; --dim)
    layout.strides[dim - 2] = b.multiply(layout.strides[dim - 1], sizes[dim - 1]);
  return layout;
}

StridedLayout &StridedLayout::complete(const StridedLayout &other) {
  offset = offset ? offset : other.offset;
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    sizes[dim] = sizes[dim] ? sizes[dim] : other.sizes[dim];
    strides[dim] = strides[dim] ? strides[dim] : other.strides[dim];
  }
  return *this;
}

/// The offsets, sizes and strides that a subview or a reinterpret_cast is given.
template <class OpT> static auto getGivenNumbers(OpT op, ValueRange operands) {
  typename OpT::Adaptor adaptor(operands, op);
  return std::tuple(getMixedValues(op.getStaticOffsets(), adaptor.getOffsets(), op.getContext()),
                    getMixedValues(op.getStaticSizes(), adaptor.getSizes(), op.getContext()),
                    getMixedValues(op.getStaticStrides(), adaptor.getStrides(), op.getContext()));
}

static StridedLayout layOutSubView(memref::SubViewOp op, ValueRange operands, const StridedLayout &source,
                                   const ScalarBuilder &b) {
  auto [offsets, sizes, steps] = getGivenNumbers(op, operands);
  BitVector isDropped = op.getDroppedDims();
  StridedLayout layout = {source.offset, {}, {}};
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    layout.offset = b.add(layout.offset, b.multiply(offsets[dim], source.strides[dim]));
    if (isDropped[dim])
      continue;
    layout.sizes.push_back(sizes[dim]);
    layout.strides.push_back(b.multiply(steps[dim], source.strides[dim]));
  }
  return layout;
}

static StridedLayout layOutExpansion(memref::ExpandShapeOp op, ValueRange operands,
                                     const StridedLayout &source, const ScalarBuilder &b) {
  StridedLayout layout = {source.offset, {}, {}};
  append_range(layout.sizes,
               getMixedValues(op.getStaticOutputShape(), operands.drop_front(), op.getContext()));
  layout.strides.assign(layout.sizes.size(), b.builder.getIndexAttr(1));
  for (auto [group, stride] : zip(op.getReassociationIndices(), source.strides)) {
    layout.strides[group.back()] = stride;
    for (int64_t dim = group.back(); dim > group.front(); --dim)
      layout.strides[dim - 1] = b.multiply(layout.strides[dim], layout.sizes[dim]);
  }
  return layout;
}

/// A group has the stride of its last dimension whose size is not 1. That of a size 1 may be anything.
static StridedLayout layOutCollapse(memref::CollapseShapeOp op, const StridedLayout &source,
                                    const ScalarBuilder &b) {
  StridedLayout layout = StridedLayout::of(op.getType());
  layout.offset = source.offset;
  for (auto [number, group] : enumerate(op.getReassociationIndices())) {
    OpFoldResult size = source.sizes[group.front()], stride = source.strides[group.front()];
    for (int64_t dim : drop_begin(group)) {
      size = b.multiply(size, source.sizes[dim]);
      if (layout.strides[number] || isOneInteger(source.sizes[dim]))
        continue;
      if (getConstantIntValue(source.sizes[dim])) {
        stride = source.strides[dim];
        continue;
      }
      Value isOne = b.compare(CmpIPredicate::eq, b.index(source.sizes[dim]), b.integer(b.indexType, 1));
      Value outer = b.index(stride), inner = b.index(source.strides[dim]);
      stride = b.select(isOne, outer, inner);
    }
    layout.sizes[number] = size;
    layout.strides[number] = stride;
  }
  return layout;
}

StridedLayout computeViewLayout(Operation *view, ValueRange operands, const StridedLayout &source,
                                const ScalarBuilder &b) {
  StridedLayout layout = source;
  if (auto subview = dyn_cast<memref::SubViewOp>(view)) {
    layout = layOutSubView(subview, operands, source, b);
  } else if (auto expand = dyn_cast<memref::ExpandShapeOp>(view)) {
    layout = layOutExpansion(expand, operands, source, b);
  } else if (auto collapse = dyn_cast<memref::CollapseShapeOp>(view)) {
    layout = layOutCollapse(collapse, source, b);
  } else if (auto transpose = dyn_cast<memref::TransposeOp>(view)) {
    for (size_t dim = 0; dim < source.sizes.size(); ++dim) {
      layout.sizes[dim] = source.sizes[transpose.getPermutation().getDimPosition(dim)];
      layout.strides[dim] = source.strides[transpose.getPermutation().getDimPosition(dim)];
    }
  } else {
    auto [offsets, sizes, strides] = getGivenNumbers(cast<memref::ReinterpretCastOp>(view), operands);
    layout = {offsets[0], {sizes.begin(), sizes.end()}, {strides.begin(), strides.end()}};
  }
  return StridedLayout::of(cast<MemRefType>(view->getResult(0).getType())).complete(layout);
}

/// Where the type leaves a number open, the op is given a value, even if that is a constant.
static LogicalResult replaceByReinterpretation(Operation *view, Value base, StridedLayout layout,
                                               PatternRewriter &rewriter) {
  ScalarBuilder b{rewriter, view->getLoc()};
  auto type = cast<MemRefType>(view->getResult(0).getType());
  StridedLayout given = StridedLayout::of(type);
  auto fill = [&](OpFoldResult &entry, OpFoldResult number) { entry = entry ? entry : b.index(number); };
  fill(given.offset, layout.offset);
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    fill(given.sizes[dim], layout.sizes[dim]);
    fill(given.strides[dim], layout.strides[dim]);
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(view, type, base, given.offset, given.sizes,
                                                         given.strides);
  return success();
}

template <class OpT> static LogicalResult expandView(OpT op, PatternRewriter &rewriter) {
  Value source = op->getOperand(0);
  if (!hasStrides(source.getType()) || !hasStrides(op.getType()))
    return rewriter.notifyMatchFailure(op, "a layout has no strides");
  auto parts = rewriter.create<memref::ExtractStridedMetadataOp>(op.getLoc(), source);
  StridedLayout layout = StridedLayout::of(cast<MemRefType>(source.getType()));
  StridedLayout extracted = {Value(parts.getOffset()), {}, {}};
  for (auto [size, stride] : zip(parts.getSizes(), parts.getStrides())) {
    extracted.sizes.push_back(Value(size));
    extracted.strides.push_back(Value(stride));
  }
  layout.complete(extracted);
  layout = computeViewLayout(op, op->getOperands(), layout, {rewriter, op.getLoc()});
  return replaceByReinterpretation(op, parts.getBaseBuffer(), layout, rewriter);
}

static LogicalResult expandReshape(memref::ReshapeOp op, PatternRewriter &rewriter) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type)
    return rewriter.notifyMatchFailure(op, "the rank of its result is not known");
  At at{rewriter, op.getLoc()};
  SmallVector<OpFoldResult, 4> sizes = StridedLayout::of(type).sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (sizes[dim])
      continue;
    Value size = at.element(op.getShape(), at.index(dim));
    sizes[dim] =
        size.getType().isIndex() ? size : Value(at.create<arith::IndexCastOp>(rewriter.getIndexType(), size));
  }
  return replaceByReinterpretation(op, op.getSource(),
                                   StridedLayout::getContiguous(sizes, {rewriter, at.loc}), rewriter);
}

} // namespace minir::lowering

void minir::memref::populateExpandStridedMetadataPatterns(RewritePatternSet &patterns) {
  patterns.add(lowering::expandView<SubViewOp>, "ExpandSubView");
  patterns.add(lowering::expandView<ExpandShapeOp>, "ExpandExpandShape");
  patterns.add(lowering::expandView<CollapseShapeOp>, "ExpandCollapseShape");
}

void minir::memref::populateExpandOpsPatterns(RewritePatternSet &patterns) {
  patterns.add(lowering::expandReshape, "ExpandReshape");
}
