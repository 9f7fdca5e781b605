// FoldConstantTranspose: an op that only permutes a constant becomes a constant.
#include "Dialect/Linalg/Transforms/Refusal.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Utils/IndexingUtils.h"
#include "minir/IR/Matchers.h"

namespace minir::linalg {

/// `toSource` sends the indices of a result element to those of the source element.
static DenseElementsAttr permuteElements(DenseElementsAttr source, ShapedType type, AffineMap toSource) {
  if (source.isSplat())
    return source.resizeSplat(type);
  SmallVector<int64_t> steps(type.getRank()), indices(type.getRank(), 0);
  SmallVector<int64_t> sourceStrides = computeStrides(source.getType().getShape());
  for (unsigned dim = 0; dim < steps.size(); ++dim)
    steps[toSource.getDimPosition(dim)] = sourceStrides[dim];

  std::string bytes;
  bytes.reserve(source.getRawData().size());
  for (int64_t left = type.getNumElements(), position = 0; left > 0; --left) {
    ArrayRef<char> element = source.getElementBytes(position);
    bytes.append(element.data(), element.size());
    // Count the indices up like an odometer, with the position in the source following.
    for (size_t dim = steps.size(); dim-- > 0;) {
      position += steps[dim];
      if (++indices[dim] < type.getDimSize(dim))
        break;
      position -= steps[dim] * std::exchange(indices[dim], 0);
    }
  }
  return DenseElementsAttr::getFromRawBuffer(type, {bytes.data(), bytes.size()});
}

static LogicalResult foldConstantTranspose(LinalgOp op, PatternRewriter &rewriter,
                                           const ControlFusionFn &control) {
  if (!op.isSingleInputOutput() || op.getNumResults() != 1)
    return rewriter.notifyMatchFailure(op, "the op does not have one input and one result");
  OpOperand *input = &op->getOpOperand(0);
  auto source = dyn_cast<DenseElementsAttr>(getConstantValue(input->get()));
  if (!source || !source.getElementType().isIntOrFloat())
    return rewriter.notifyMatchFailure(op, "the input is not a dense constant of integers or floats");
  auto type = cast<ShapedType>(op.getResult().getType());
  AffineMap inputMap = op.getMatchingIndexingMap(input),
            initMap = op.getMatchingIndexingMap(&op->getOpOperand(1));
  if (!type.hasStaticShape() || !inputMap.isPermutation() || !initMap.isPermutation() || op.isScalar(input))
    return rewriter.notifyMatchFailure(op, "the op is not a permutation to a static shape");
  if (Operation &first = op.getBody()->front();
      !isa<YieldOp>(first) || first.getOperand(0) != op.getMatchingBlockArgument(input))
    return rewriter.notifyMatchFailure(op, "the body does more than pass its input on");
  if (Refusal reason = whyControlRefuses(control, input))
    return rewriter.notifyMatchFailure(op, reason);

  rewriter.replaceOpWithNewOp<arith::ConstantOp>(
      op, permuteElements(source, type, inputMap.compose(inversePermutation(initMap))));
  return success();
}

void populateConstantFoldLinalgOperations(RewritePatternSet &patterns, const ControlFusionFn &control) {
  addControlledPattern(patterns, "FoldConstantTranspose", control, foldConstantTranspose);
}

} // namespace minir::linalg
