// pad(reshape(x)) becomes reshape(pad(x)), if only dimensions that the reshape leaves alone are padded.
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {
namespace {

/// The pad as it would be on the reshape's source.
struct MovedPad {
  MovedPad(tensor::PadOp pad, tensor::ReassociativeReshapeOp reshape);

  Refusal refusal = nullptr;
  SmallVector<OpFoldResult> low, high;
  SmallVector<int64_t> shape;
};

MovedPad::MovedPad(tensor::PadOp pad, tensor::ReassociativeReshapeOp reshape)
    : shape(reshape.getSrcType().getShape()) {
  OpFoldResult zero = Builder(pad).getIndexAttr(0);
  low.assign(shape.size(), zero);
  high.assign(shape.size(), zero);
  SmallVector<OpFoldResult> oldLow = pad.getMixedLowPad(), oldHigh = pad.getMixedHighPad();
  ArrayRef<int64_t> oldShape = pad.getResultType().getShape();
  bool expands = isa<tensor::ExpandShapeOp>(reshape);
  auto groups = reshape.getReassociationIndices();

  BitVector moved(oldShape.size());
  for (auto [lowRankDim, group] : enumerate(groups)) {
    if (group.size() != 1)
      continue;
    size_t from = expands ? group.front() : lowRankDim, to = expands ? lowRankDim : group.front();
    low[to] = oldLow[from];
    high[to] = oldHigh[from];
    shape[to] = oldShape[from];
    moved.set(from);
  }
  for (size_t dim = 0; dim < oldShape.size(); ++dim) {
    if (moved.test(dim))
      continue;
    if (oldLow[dim] != zero || oldHigh[dim] != zero)
      refusal = "a dimension that the reshape splits or merges is padded";
    else if (oldShape[dim] != pad.getSourceType().getDimSize(dim))
      refusal = "the pad's type knows a size that the reshape's does not";
  }
}

/// The sizes of the pad's result, from those of the expand_shape that is its source.
SmallVector<OpFoldResult> getPaddedSizes(OpBuilder &builder, tensor::PadOp pad,
                                         tensor::ExpandShapeOp expand) {
  AffineExpr sum = builder.getAffineDimExpr(0) + builder.getAffineDimExpr(1) + builder.getAffineDimExpr(2);
  SmallVector<OpFoldResult> sizes;
  for (auto [staticSize, size, low, high] : zip(pad.getResultType().getShape(), expand.getMixedOutputShape(),
                                                pad.getMixedLowPad(), pad.getMixedHighPad())) {
    if (ShapedType::isStatic(staticSize))
      sizes.push_back(builder.getIndexAttr(staticSize));
    else
      sizes.push_back(getValueOrCreateConstantIndexOp(
          builder, pad.getLoc(),
          affine::makeComposedFoldedAffineApply(builder, pad.getLoc(), sum, {low, high, size})));
  }
  return sizes;
}

Refusal whyPadStays(tensor::PadOp pad, Operation *reshape, const ControlFusionFn &control) {
  if (!reshape->hasOneUse())
    return kSeveralUses;
  if (Refusal reason = whyControlRefuses(control, &pad.getSourceMutable()))
    return reason;
  if (hasEncoding(reshape->getOperand(0)) || hasEncoding(pad.getResult()))
    return "an operand has a tensor encoding";
  return pad.getConstantPaddingValue() ? nullptr : "the padding value depends on the position";
}

} // namespace

template <class ReshapeOp>
LogicalResult movePadBeforeReshape(tensor::PadOp pad, PatternRewriter &rewriter,
                                   const ControlFusionFn &control) {
  auto reshape = pad.getSource().getDefiningOp<ReshapeOp>();
  if (Refusal reason =
          reshape ? whyPadStays(pad, reshape, control) : "the source is not a reshape in this direction")
    return rewriter.notifyMatchFailure(pad, reason);
  MovedPad moved(pad, reshape);
  if (moved.refusal)
    return rewriter.notifyMatchFailure(pad, moved.refusal);

  Value padding = pad.getConstantPaddingValue();
  if (padding.getParentBlock() == pad.getBody())
    padding = rewriter.clone(*padding.getDefiningOp())->getResult(0);
  Value padded =
      rewriter.create<tensor::PadOp>(pad.getLoc(), pad.getResultType().clone(moved.shape), reshape.getSrc(),
                                     moved.low, moved.high, padding, pad.getNofold());
  if constexpr (std::is_same_v<ReshapeOp, tensor::ExpandShapeOp>)
    rewriter.replaceOpWithNewOp<ReshapeOp>(pad, pad.getResultType(), padded,
                                           reshape.getReassociationIndices(),
                                           getPaddedSizes(rewriter, pad, reshape));
  else
    rewriter.replaceOpWithNewOp<ReshapeOp>(pad, pad.getResultType(), padded,
                                           reshape.getReassociationIndices());
  return success();
}

template LogicalResult movePadBeforeReshape<tensor::CollapseShapeOp>(tensor::PadOp, PatternRewriter &,
                                                                     const ControlFusionFn &);
template LogicalResult movePadBeforeReshape<tensor::ExpandShapeOp>(tensor::PadOp, PatternRewriter &,
                                                                   const ControlFusionFn &);

} // namespace minir::linalg
