// The canonical forms of collapse_shape and expand_shape: two reshapes in a row become one wherever one can
// do their work, and casts that forget sizes move below a reshape.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

/// Replaces `op` with the same kind of reshape, to the same shape, from another source.
template <class Reshape>
static LogicalResult replaceReshape(PatternRewriter &rewriter, Reshape op, Value source,
                                    ArrayRef<ReassociationIndices> groups) {
  // The product of static sizes that a dynamic one used to hide may be another, or overflow, in code that
  // cannot run.
  auto expanded = cast<RankedTensorType>(source.getType()), collapsed = op.getType();
  if constexpr (std::is_same_v<Reshape, ExpandShapeOp>)
    std::swap(expanded, collapsed);
  std::optional<SmallVector<int64_t>> shape = getCollapsedShape(expanded.getShape(), groups);
  if (!shape || !collapsed.getShape().equals(*shape))
    return rewriter.notifyMatchFailure(op, "the sizes of the two reshapes contradict each other");
  if constexpr (std::is_same_v<Reshape, ExpandShapeOp>)
    rewriter.replaceOpWithNewOp<Reshape>(op, op.getType(), source, groups, op.getMixedOutputShape());
  else
    rewriter.replaceOpWithNewOp<Reshape>(op, op.getType(), source, groups);
  return success();
}

/// expand(expand(x)) -> expand(x), and collapse(collapse(x)) -> collapse(x)
template <class Reshape> static LogicalResult mergeLikeReshapes(Reshape op, PatternRewriter &rewriter) {
  auto inner = op.getSrc().template getDefiningOp<Reshape>();
  if (!inner)
    return rewriter.notifyMatchFailure(op, "the source is not the same kind of reshape");
  auto groups = composeReassociationIndices(inner.getReassociationIndices(), op.getReassociationIndices());
  if (!groups)
    return rewriter.notifyMatchFailure(op, "one of the reshapes does not change the rank");
  return replaceReshape(rewriter, op, inner.getSrc(), *groups);
}

/// Given two groupings of the same dimensions, which groups of `fine` make up each group of `coarse`.
static std::optional<SmallVector<ReassociationIndices>> nestGroups(ArrayRef<ReassociationIndices> fine,
                                                                   ArrayRef<ReassociationIndices> coarse) {
  SmallVector<ReassociationIndices> nested;
  size_t next = 0;
  for (const ReassociationIndices &group : coarse) {
    ReassociationIndices &members = nested.emplace_back();
    while (next < fine.size() && fine[next].back() <= group.back())
      members.push_back(next++);
    if (members.empty() || fine[members.back()].back() != group.back())
      return std::nullopt;
  }
  return nested;
}

/// The size of a group of dimensions with a dynamic member.
static Value multiplySizes(OpBuilder &builder, Location loc, ArrayRef<OpFoldResult> sizes) {
  Value product;
  uint64_t staticProduct = 1;
  for (OpFoldResult size : sizes) {
    if (Value value = dyn_cast<Value>(size))
      product = product ? builder.create<arith::MulIOp>(loc, product, value) : value;
    else
      staticProduct *= *getConstantIntValue(size);
  }
  if (product && staticProduct == 1)
    return product;
  Value constant = builder.create<arith::ConstantIndexOp>(loc, staticProduct);
  return product ? builder.create<arith::MulIOp>(loc, product, constant) : constant;
}

/// collapse(expand(x)) -> one reshape, if the groups of one are unions of the groups of the other.
static LogicalResult mergeCollapseOfExpand(CollapseShapeOp op, PatternRewriter &rewriter) {
  auto expand = op.getSrc().getDefiningOp<ExpandShapeOp>();
  if (!expand || expand.getSrcType() == op.getType())
    return rewriter.notifyMatchFailure(op, "the source is not an expand_shape from another type");
  auto splits = expand.getReassociationIndices(), merges = op.getReassociationIndices();
  auto groups = splits.size() > merges.size() ? nestGroups(splits, merges) : nestGroups(merges, splits);
  if (!groups)
    return rewriter.notifyMatchFailure(op, "the groups of the two reshapes overlap");
  if (splits.size() > merges.size())
    return replaceReshape(rewriter, op, expand.getSrc(), *groups);
  if (splits.size() == merges.size())
    return replaceWithCastOf(rewriter, op, expand.getSrc());

  SmallVector<OpFoldResult> middle = expand.getMixedOutputShape(), sizes;
  for (auto [group, size] : zip(merges, op.getType().getShape())) {
    if (ShapedType::isStatic(size))
      sizes.push_back(rewriter.getIndexAttr(size));
    else
      sizes.push_back(
          multiplySizes(rewriter, op.getLoc(), ArrayRef(middle).slice(group.front(), group.size())));
  }
  rewriter.replaceOpWithNewOp<ExpandShapeOp>(op, op.getType(), expand.getSrc(), *groups, sizes);
  return success();
}

/// The groups that collapse `longer` to `shorter`, given how each of the two collapses to one common shape.
static std::optional<SmallVector<ReassociationIndices>>
findGroupsBetween(ArrayRef<int64_t> longer, ArrayRef<ReassociationIndices> longerGroups,
                  ArrayRef<int64_t> shorter, ArrayRef<ReassociationIndices> shorterGroups) {
  if (longerGroups.empty())
    return getReassociationIndicesForCollapse(longer, shorter);
  SmallVector<ReassociationIndices> groups;
  for (auto [from, to] : zip(longerGroups, shorterGroups)) {
    ArrayRef<int64_t> fromSizes = longer.slice(from.front(), from.size()),
                      toSizes = shorter.slice(to.front(), to.size());
    if (fromSizes == toSizes && isDeterminedByCount(fromSizes)) {
      for (int64_t dim : from)
        groups.push_back({dim});
    } else if (to.size() == 1) {
      groups.push_back(from);
    } else if (auto subgroups = getReassociationIndicesForCollapse(fromSizes, toSizes)) {
      for (ArrayRef<int64_t> subgroup : *subgroups)
        groups.emplace_back(ArrayRef(from).slice(subgroup.front(), subgroup.size()));
    } else {
      return std::nullopt;
    }
  }
  return groups;
}

/// expand(collapse(x)) -> one reshape, if the shapes at the two ends say how: 2x3x4 -> 24 -> 6x4 is one
/// collapse.
static LogicalResult mergeExpandOfCollapse(ExpandShapeOp op, PatternRewriter &rewriter) {
  auto collapse = op.getSrc().getDefiningOp<CollapseShapeOp>();
  if (!collapse || collapse.getSrcType().getRank() == op.getType().getRank())
    return rewriter.notifyMatchFailure(op, "the source is not a collapse_shape from another rank");
  ArrayRef<int64_t> first = collapse.getSrcType().getShape(), last = op.getType().getShape();
  auto merges = collapse.getReassociationIndices(), splits = op.getReassociationIndices();
  bool shrinks = first.size() > last.size();
  auto groups = shrinks ? findGroupsBetween(first, merges, last, splits)
                        : findGroupsBetween(last, splits, first, merges);
  if (!groups)
    return rewriter.notifyMatchFailure(op,
                                       "the shapes at the two ends are not known to be one reshape apart");
  if (!shrinks)
    return replaceReshape(rewriter, op, collapse.getSrc(), *groups);
  rewriter.replaceOpWithNewOp<CollapseShapeOp>(op, op.getType(), collapse.getSrc(), *groups);
  return success();
}

/// expand(cast(x)) -> cast(expand(cast(x))), with constant sizes made static where `x` is.
static LogicalResult makeExpandStatic(ExpandShapeOp op, PatternRewriter &rewriter) {
  Value original = getMoreStaticSource(op.getSrc());
  if (!original)
    return rewriter.notifyMatchFailure(op, "the source is not a cast that only forgets sizes");
  auto groups = op.getReassociationIndices();
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  SmallVector<int64_t> shape(op.getType().getShape());
  for (auto [group, originalSize] : zip(groups, cast<ShapedType>(original.getType()).getShape())) {
    for (int64_t dim : group) {
      int64_t size = getConstantIntValue(sizes[dim]).value_or(-1);
      if (ShapedType::isStatic(originalSize) && ShapedType::isDynamic(shape[dim]) && size >= 0) {
        shape[dim] = size;
        sizes[dim] = rewriter.getIndexAttr(size);
      }
    }
  }
  std::optional<SmallVector<int64_t>> sourceShape = getCollapsedShape(shape, groups);
  if (!sourceShape || op.getType().getShape().equals(shape))
    return rewriter.notifyMatchFailure(op, "no valid constant size splits a dimension that was static");
  Value source = rewriter.create<CastOp>(op.getLoc(), op.getSrcType().clone(*sourceShape), op.getSrc());
  return replaceWithCastOf(
      rewriter, op,
      rewriter.create<ExpandShapeOp>(op.getLoc(), op.getType().clone(shape), source, groups, sizes));
}

/// collapse(cast(x)) -> cast(collapse(x))
static LogicalResult skipCastUnderCollapse(CollapseShapeOp op, PatternRewriter &rewriter) {
  Value source = getMoreStaticSource(op.getSrc());
  if (!source)
    return rewriter.notifyMatchFailure(op, "the source is not a cast that only forgets sizes");
  auto groups = op.getReassociationIndices();
  auto sourceType = cast<RankedTensorType>(source.getType());
  std::optional<SmallVector<int64_t>> shape = getCollapsedShape(sourceType.getShape(), groups);
  if (!shape || (groups.empty() && sourceType.tryGetNumElements().value_or(1) != 1))
    return rewriter.notifyMatchFailure(op, "the sizes behind the cast cannot be collapsed");
  if (!op.getType().getShape().equals(*shape))
    return replaceWithCastOf(
        rewriter, op,
        rewriter.create<CollapseShapeOp>(op.getLoc(), op.getType().clone(*shape), source, groups));
  rewriter.modifyOpInPlace(op, [&] { op.getSrcMutable().set(source); });
  return success();
}

/// reshape(splat(x)) -> splat(x)
template <class Reshape> static LogicalResult reshapeSplat(Reshape op, PatternRewriter &rewriter) {
  auto splat = op.getSrc().template getDefiningOp<SplatOp>();
  if (!splat || !splat.getType().hasStaticShape() || !op.getType().hasStaticShape())
    return rewriter.notifyMatchFailure(op, "the source is not a splat of static shape");
  rewriter.replaceOpWithNewOp<SplatOp>(op, splat.getInput(), op.getType());
  return success();
}

/// reshape(from_elements(a, b)) -> from_elements(a, b)
template <class Reshape> static LogicalResult reshapeElements(Reshape op, PatternRewriter &rewriter) {
  auto elements = op.getSrc().template getDefiningOp<FromElementsOp>();
  if (!elements || !op.getType().hasStaticShape())
    return rewriter.notifyMatchFailure(op, "the source is not a from_elements, or the result is dynamic");
  rewriter.replaceOpWithNewOp<FromElementsOp>(op, op.getType(), elements.getElements());
  return success();
}

void ExpandShapeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeLikeReshapes<ExpandShapeOp>, "ComposeReassociativeReshapeOps")
      .add(mergeExpandOfCollapse, "ComposeExpandOfCollapseOp")
      .add(makeExpandStatic, "ConvertToStaticExpandShape")
      .add(reshapeSplat<ExpandShapeOp>, "FoldReshapeWithSplat")
      .add(reshapeElements<ExpandShapeOp>, "FoldReshapeWithFromElements");
}

void CollapseShapeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeLikeReshapes<CollapseShapeOp>, "ComposeReassociativeReshapeOps")
      .add(mergeCollapseOfExpand, "ComposeCollapseOfExpandOp")
      .add(reshapeSplat<CollapseShapeOp>, "FoldReshapeWithSplat")
      .add(reshapeElements<CollapseShapeOp>, "FoldReshapeWithFromElements")
      .add(skipCastUnderCollapse, "FoldCollapseOfCastOp");
}

} // namespace minir::tensor
