// Canonicalizations of the users of linalg.fill: moving the elements of a uniform tensor changes nothing.
//
// A fill converts its scalar to the element type, as a signed number. Each rule must keep that conversion.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/PatternMatch.h"

namespace minir::linalg {

static void replaceWithFill(Operation *op, Value scalar, Value init, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<FillOp>(op, ValueRange(scalar), ValueRange(init));
}

/// f(fill(v, a), fill(v, b), ...) -> fill(v, f(a, b, ...)), for a reshape or a concatenation.
static LogicalResult hoistOverFills(Operation *op, OperandRange tensors, PatternRewriter &rewriter) {
  auto first = tensors.front().getDefiningOp<FillOp>();
  for (Value tensor : tensors) {
    auto fill = tensor.getDefiningOp<FillOp>();
    if (!fill || getAsOpFoldResult(fill.value()) != getAsOpFoldResult(first.value()))
      return rewriter.notifyMatchFailure(op, "its sources are not all filled with one value");
  }
  Operation *hoisted = op->clone();
  for (unsigned i = 0; i < tensors.size(); ++i)
    hoisted->setOperand(i, tensors[i].getDefiningOp<FillOp>().output());
  replaceWithFill(op, first.value(), rewriter.insert(hoisted)->getResult(0), rewriter);
  return success();
}

static LogicalResult foldReshapeOfFill(tensor::ReassociativeReshapeOp op, PatternRewriter &rewriter) {
  return hoistOverFills(op, op.getOperands().take_front(), rewriter);
}

static LogicalResult foldConcatOfFills(tensor::ConcatOp op, PatternRewriter &rewriter) {
  return hoistOverFills(op, op.getInputs(), rewriter);
}

static LogicalResult foldPackOfFill(PackOp op, PatternRewriter &rewriter) {
  auto fill = op.getSource().getDefiningOp<FillOp>();
  Value padding = op.getPaddingValue();
  if (!fill || (padding && getAsOpFoldResult(padding) != getAsOpFoldResult(fill.value())))
    return rewriter.notifyMatchFailure(op, "the source is not filled with the padding value");
  replaceWithFill(op, fill.value(), op.getDest(), rewriter);
  return success();
}

static LogicalResult foldExtractOfFill(tensor::ExtractOp op, PatternRewriter &rewriter) {
  auto fill = op.getTensor().getDefiningOp<FillOp>();
  if (!fill)
    return rewriter.notifyMatchFailure(op, "the tensor is not a fill");
  rewriter.replaceOp(op, convertScalarToDtype(rewriter, op.getLoc(), fill.value(), op.getType(), false));
  return success();
}

static LogicalResult foldTransposeOfFill(TransposeOp op, PatternRewriter &rewriter) {
  auto fill = op.getInput().getDefiningOp<FillOp>();
  if (!fill)
    return rewriter.notifyMatchFailure(op, "the input is not a fill");
  replaceWithFill(op, fill.value(), op.getInit(), rewriter);
  return success();
}

/// A copy of a fill is a fill, and a fill that a copy overwrites is needless.
static LogicalResult foldCopyWithFill(CopyOp op, PatternRewriter &rewriter) {
  Value input = op.getOperand(0), output = op.getOperand(1);
  if (auto fill = input.getDefiningOp<FillOp>()) {
    Type middle = getElementTypeOrSelf(input);
    if (middle == getElementTypeOrSelf(output) ||
        (middle == fill.value().getType() && op.getCast() == TypeFn::cast_signed)) {
      replaceWithFill(op, fill.value(), output, rewriter);
      return success();
    }
  }
  auto fill = output.getDefiningOp<FillOp>();
  if (!fill)
    return rewriter.notifyMatchFailure(
        op, "it neither overwrites a fill nor copies one with one signed conversion");
  rewriter.modifyOpInPlace(op, [&] { op.setOperand(1, fill.output()); });
  return success();
}

static OpFoldResult addSizes(OpBuilder &builder, Location loc, ArrayRef<OpFoldResult> sizes) {
  AffineExpr sum = builder.getAffineConstantExpr(0);
  for (unsigned i = 0; i < sizes.size(); ++i)
    sum = sum + builder.getAffineDimExpr(i);
  return affine::makeComposedFoldedAffineApply(builder, loc, sum, sizes);
}

/// Padding a fill with its own value gives a larger fill.
static LogicalResult foldPadOfFill(tensor::PadOp op, PatternRewriter &rewriter) {
  auto fill = op.getSource().getDefiningOp<FillOp>();
  if (!fill || op.getConstantPaddingValue() != fill.value())
    return rewriter.notifyMatchFailure(op, "the source is not filled with the padding value");
  Location loc = op.getLoc();
  SmallVector<OpFoldResult> low = op.getMixedLowPad(), high = op.getMixedHighPad();
  SmallVector<Value> dynamicSizes;
  for (int64_t dim = 0; dim < op.getType().getRank(); ++dim) {
    if (op.getType().isStaticDim(dim))
      continue;
    OpFoldResult size = tensor::getMixedSize(rewriter, loc, op.getSource(), dim);
    dynamicSizes.push_back(
        getValueOrCreateConstantIndexOp(rewriter, loc, addSizes(rewriter, loc, {size, low[dim], high[dim]})));
  }
  Value init = rewriter.create<tensor::EmptyOp>(loc, op.getType(), ValueRange(dynamicSizes));
  replaceWithFill(op, fill.value(), init, rewriter);
  return success();
}

/// Whether two slices with unit strides are apart in some dimension where both are static.
static bool areDisjoint(tensor::InsertSliceOp a, tensor::InsertSliceOp b) {
  auto endsBefore = [](tensor::InsertSliceOp first, tensor::InsertSliceOp second, size_t dim) {
    int64_t start = first.getStaticOffsets()[dim], size = first.getStaticSizes()[dim];
    int64_t nextStart = second.getStaticOffsets()[dim];
    return start >= 0 && size >= 0 && nextStart >= 0 && nextStart - start >= size;
  };
  for (size_t dim = 0; dim < a.getStaticOffsets().size(); ++dim)
    if (endsBefore(a, b, dim) || endsBefore(b, a, dim))
      return a.hasUnitStride() && b.hasUnitStride();
  return false;
}

/// Where the destination holds the padding value already, only the pad's source needs inserting.
static LogicalResult foldInsertOfPadIntoFill(tensor::InsertSliceOp op, PatternRewriter &rewriter) {
  auto pad = op.getSource().getDefiningOp<tensor::PadOp>();
  if (!pad || !op.hasUnitStride() || op.getSourceType().getRank() != op.getType().getRank())
    return rewriter.notifyMatchFailure(op, "it does not insert a pad at full rank with unit strides");
  // The limit keeps a long chain of insertions from taking quadratic time.
  constexpr int kMaxEarlierInsertions = 64;
  Value destination = op.getDest();
  for (int i = 0; i < kMaxEarlierInsertions; ++i) {
    auto earlier = destination.getDefiningOp<tensor::InsertSliceOp>();
    if (!earlier || !areDisjoint(earlier, op))
      break;
    destination = earlier.getDest();
  }
  auto fill = destination.getDefiningOp<FillOp>();
  if (!fill || pad.getConstantPaddingValue() != fill.value())
    return rewriter.notifyMatchFailure(op, "the slice is not known to hold the padding value");

  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), low = pad.getMixedLowPad(), sizes;
  for (size_t dim = 0; dim < offsets.size(); ++dim) {
    offsets[dim] = addSizes(rewriter, op.getLoc(), {low[dim], offsets[dim]});
    if (pad.getSourceType().isStaticDim(dim))
      sizes.push_back(rewriter.getIndexAttr(pad.getSourceType().getDimSize(dim)));
    else
      sizes.push_back(createOrFoldDimOp(rewriter, op.getLoc(), pad.getSource(), dim));
  }
  rewriter.replaceOpWithNewOp<tensor::InsertSliceOp>(op, pad.getSource(), op.getDest(), offsets, sizes,
                                                     op.getMixedStrides());
  return success();
}

void FillOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(foldConcatOfFills, "FoldConcatsOfFill");
  patterns.add(foldCopyWithFill, "FoldFillWithCopy");
  patterns.add(foldExtractOfFill, "FoldFillWithTensorExtract");
  patterns.add(foldPackOfFill, "FoldFillWithPack");
  patterns.add(foldPadOfFill, "FoldFillWithPad");
  patterns.add(foldReshapeOfFill, "FoldFillWithTensorReshape");
  patterns.add(foldInsertOfPadIntoFill, "FoldInsertPadIntoFill");
  patterns.add(foldTransposeOfFill, "FoldFillWithTranspose");
}

} // namespace minir::linalg
