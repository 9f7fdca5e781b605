// tensor.pad. The result type may know sizes that the source and the amounts do not, and rewrites keep them.
#include "Dialect/Tensor/IR/TensorDetail.h"

#include "Support/Int128.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"

namespace minir::tensor {

RankedTensorType PadOp::inferResultType(RankedTensorType sourceType, ArrayRef<int64_t> staticLow,
                                        ArrayRef<int64_t> staticHigh, ArrayRef<int64_t> resultShape) {
  SmallVector<int64_t> shape;
  for (int64_t dim = 0; dim < sourceType.getRank(); ++dim) {
    if (ShapedType::isDynamicShape({staticLow[dim], sourceType.getDimSize(dim), staticHigh[dim]})) {
      shape.push_back(resultShape.empty() ? ShapedType::kDynamic : resultShape[dim]);
      continue;
    }
    Int128 size = Int128(staticLow[dim]) + sourceType.getDimSize(dim) + staticHigh[dim];
    if (size < 0 || size > INT64_MAX)
      return {};
    shape.push_back(int64_t(size));
  }
  return RankedTensorType::get(shape, sourceType.getElementType());
}

void PadOp::build(OpBuilder &builder, OperationState &state, Type type, Value source,
                  ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high, bool nofold,
                  ArrayRef<NamedAttribute> attrs) {
  auto [staticLow, dynamicLow] = decomposeMixedValues(low);
  auto [staticHigh, dynamicHigh] = decomposeMixedValues(high);
  if (!type)
    type = inferResultType(cast<RankedTensorType>(source.getType()), staticLow, staticHigh);
  if (!type)
    reportFatalError("the amounts of a tensor.pad give a size that is negative or overflows");
  buildFields(builder, state, type, source, dynamicLow, dynamicHigh, staticLow, staticHigh, nofold, attrs);
}

void PadOp::build(OpBuilder &builder, OperationState &state, Type type, Value source,
                  ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high, Value paddingValue, bool nofold,
                  ArrayRef<NamedAttribute> attrs) {
  build(builder, state, type, source, low, high, nofold, attrs);
  OpBuilder::InsertionGuard guard(builder);
  createElementBlock(builder, state, low.size());
  builder.create<YieldOp>(state.location, paddingValue);
}

BitVector PadOp::getPaddedDims() const {
  SmallVector<OpFoldResult> low = getMixedLowPad(), high = getMixedHighPad();
  BitVector padded(low.size());
  for (size_t dim = 0; dim < low.size(); ++dim)
    if (!isZeroInteger(low[dim]) || !isZeroInteger(high[dim]))
      padded.set(dim);
  return padded;
}

Value PadOp::getConstantPaddingValue() const {
  Value value = getBody()->getTerminator()->getOperand(0);
  return value.getParentBlock() != getBody() || getConstantValue(value) ? value : Value();
}

LogicalResult PadOp::verify() {
  RankedTensorType source = getSourceType(), result = getType();
  if (failed(
          verifyListOfOperandsOrIntegers(*this, "low padding", source.getRank(), getStaticLow(), getLow())) ||
      failed(verifyListOfOperandsOrIntegers(*this, "high padding", source.getRank(), getStaticHigh(),
                                            getHigh())))
    return failure();
  RankedTensorType inferred = inferResultType(source, getStaticLow(), getStaticHigh());
  if (!inferred)
    return emitOpError() << "the amounts give a size that is negative or overflows";
  if (!preservesStaticInformation(inferred,
                                  RankedTensorType::get(result.getShape(), result.getElementType())) ||
      failed(verifyCompatibleShape(inferred, result)))
    return emitOpError() << "the result type " << result << " does not match " << inferred
                         << ", which the source and the amounts give";
  return success();
}

LogicalResult PadOp::verifyRegions() { return verifyElementRegion(*this, getRegion(), getType()); }

OpFoldResult PadOp::fold(FoldAdaptor) {
  if (getNofold() || !getType().hasStaticShape() || getType() != getSourceType())
    return {};
  // Amounts of 1 and -1 keep the type too, but shift the elements.
  auto isKnownNonZero = [](OpFoldResult amount) { return getConstantIntValue(amount).value_or(0) != 0; };
  return any_of(getMixedLowPad(), isKnownNonZero) ? Value() : getSource();
}

/// The type of `op` with another source type or other amounts; null if they contradict the type that it has.
static RankedTensorType refinePadType(PadOp op, Type sourceType, ArrayRef<OpFoldResult> low,
                                      ArrayRef<OpFoldResult> high) {
  RankedTensorType type =
      PadOp::inferResultType(cast<RankedTensorType>(sourceType), decomposeMixedValues(low).first,
                             decomposeMixedValues(high).first, op.getType().getShape());
  return type && succeeded(verifyCompatibleShape(type, op.getType())) ? op.getType().clone(type.getShape())
                                                                      : RankedTensorType();
}

/// A new pad that takes over the body and the attributes of `op`.
static Value rebuildPad(PatternRewriter &rewriter, PadOp op, Type type, Value source,
                        ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high) {
  auto pad =
      rewriter.create<PadOp>(op.getLoc(), type, source, low, high, op.getNofold(), op->getDiscardableAttrs());
  rewriter.inlineRegionBefore(op.getRegion(), pad.getRegion(), pad.getRegion().end());
  return pad;
}

/// pad(x) by nothing -> cast(x)
static LogicalResult dropZeroPad(PadOp op, PatternRewriter &rewriter) {
  if (op.getNofold() || !op.hasZeroLowPad() || !op.hasZeroHighPad() ||
      failed(verifyCompatibleShape(op.getSourceType(), op.getType())))
    return rewriter.notifyMatchFailure(op, "the pad may add elements, or is marked nofold");
  return replaceWithCastOf(rewriter, op, op.getSource());
}

/// pad(cast(x)) -> cast(pad(x))
static LogicalResult skipCastUnderPad(PadOp op, PatternRewriter &rewriter) {
  Value source = getMoreStaticSource(op.getSource());
  if (!source)
    return rewriter.notifyMatchFailure(op, "the source is not a cast that only forgets sizes");
  SmallVector<OpFoldResult> low = op.getMixedLowPad(), high = op.getMixedHighPad();
  RankedTensorType type = refinePadType(op, source.getType(), low, high);
  if (!type)
    return rewriter.notifyMatchFailure(op, "the sizes behind the cast contradict the result type");
  return replaceWithCastOf(rewriter, op, rebuildPad(rewriter, op, type, source, low, high));
}

/// cast(pad(x)) -> pad(x), with the sizes that the cast adds.
static LogicalResult moveCastIntoPad(PadOp op, PatternRewriter &rewriter) {
  auto castOp = op->hasOneUse() ? dyn_cast<CastOp>(*op->getUsers().begin()) : CastOp();
  if (!canFoldIntoProducerOp(castOp))
    return rewriter.notifyMatchFailure(op, "the only user is not a cast that adds sizes");
  rewriter.replaceOp(castOp, rebuildPad(rewriter, op, castOp.getType(), op.getSource(), op.getMixedLowPad(),
                                        op.getMixedHighPad()));
  rewriter.eraseOp(op);
  return success();
}

/// Moves constant amounts from the operands into the attributes, if the result gains a static size by that.
static LogicalResult makePadStatic(PadOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> low = op.getMixedLowPad(), high = op.getMixedHighPad();
  (void)foldDynamicIndexList(low);
  (void)foldDynamicIndexList(high);
  RankedTensorType type = refinePadType(op, op.getSourceType(), low, high);
  if (!type || type == op.getType())
    return rewriter.notifyMatchFailure(op, "the constant amounts give no further valid size");
  return replaceWithCastOf(rewriter, op, rebuildPad(rewriter, op, type, op.getSource(), low, high));
}

/// pad(pad(x, a), b) -> pad(x, a + b), if both pad with the same value.
static LogicalResult mergePads(PadOp op, PatternRewriter &rewriter) {
  auto inner = op.getSource().getDefiningOp<PadOp>();
  if (!inner || op.getNofold() || inner.getNofold())
    return rewriter.notifyMatchFailure(op, "the source is not a pad, or one of the two is marked nofold");
  if (!op.getConstantPaddingValue() || op.getConstantPaddingValue() != inner.getConstantPaddingValue())
    return rewriter.notifyMatchFailure(op, "the two pads are not known to use the same value");

  auto isNegative = [](OpFoldResult amount) { return getConstantIntValue(amount).value_or(0) < 0; };
  if (any_of(inner.getMixedLowPad(), isNegative) || any_of(inner.getMixedHighPad(), isNegative))
    return rewriter.notifyMatchFailure(
        op, "the inner pad cuts off elements, which the outer one does not bring back");

  auto add = [&](ArrayRef<OpFoldResult> outerAmounts, ArrayRef<OpFoldResult> innerAmounts) {
    AffineExpr sum = rewriter.getAffineDimExpr(0) + rewriter.getAffineDimExpr(1);
    SmallVector<OpFoldResult> sums;
    for (auto [a, b] : zip(outerAmounts, innerAmounts))
      sums.push_back(affine::makeComposedFoldedAffineApply(rewriter, op.getLoc(), sum, {a, b}));
    return sums;
  };
  SmallVector<OpFoldResult> high = add(op.getMixedHighPad(), inner.getMixedHighPad());
  SmallVector<OpFoldResult> low = add(op.getMixedLowPad(), inner.getMixedLowPad());
  RankedTensorType type = refinePadType(op, inner.getSourceType(), low, high);
  if (!type) {
    // The sums contradict the result type, so this code cannot run. As operands they still verify.
    for (OpFoldResult &amount : low)
      amount = getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), amount);
    type = op.getType();
  }
  return replaceWithCastOf(rewriter, op, rebuildPad(rewriter, op, type, inner.getSource(), low, high));
}

void PadOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropZeroPad, "FoldStaticZeroPadding")
      .add(skipCastUnderPad, "FoldSourceTensorCast")
      .add(moveCastIntoPad, "FoldTargetTensorCast")
      .add(makePadStatic, "FoldStaticPadding")
      .add(mergePads, "FoldConsecutiveConstantPadding");
}

} // namespace minir::tensor
