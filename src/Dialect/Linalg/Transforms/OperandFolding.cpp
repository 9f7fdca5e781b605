// Operands of a generic that need not be tensors, or need not be computed: fills, splats, and inits that are
// not read.
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Fusion.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

/// generic(fill(x)) reads x itself. The operand stays, unread, until it is known not to give a loop's extent.
LogicalResult foldFillIntoGeneric(GenericOp op, PatternRewriter &rewriter) {
  bool changed = false;
  Refusal reason = "no input comes from a linalg.fill";
  for (OpOperand &input : getInputOperands(op)) {
    auto fill = input.get().getDefiningOp<FillOp>();
    if (!fill)
      continue;
    Value element = op.getMatchingBlockArgument(&input);
    if (element.use_empty()) {
      reason = "the body does not read the filled input";
      continue;
    }
    Value scalar = fill.value();
    if (scalar.getType() != element.getType())
      scalar =
          convertScalarToDtype(rewriter, fill.getLoc(), scalar, element.getType(), /*isUnsignedCast=*/false);
    rewriter.replaceAllUsesWith(element, scalar);
    changed = true;
  }
  return changed ? success() : rewriter.notifyMatchFailure(op, reason);
}

/// The number that a constant is, or holds in every element.
static TypedAttr getUniformNumber(Value value) {
  Attribute constant = getConstantValue(value);
  if (auto splat = dyn_cast<SplatElementsAttr>(constant); splat && splat.getElementType().isIntOrFloat())
    return isa<TensorType>(value.getType()) ? splat.getSplatValue<TypedAttr>() : nullptr;
  return isa<IntegerAttr, FloatAttr>(constant) ? cast<TypedAttr>(constant) : nullptr;
}

/// If there is no reason, the input's map has been taken out of `coverage`.
static Refusal whyConstantStays(GenericOp op, OpOperand &input, LoopCoverage &coverage) {
  TypedAttr number = getUniformNumber(input.get());
  if (!arith::ConstantOp::isBuildableWith(number, number.getType()))
    return "there is no scalar constant of the element type";
  return coverage.tryRemove(op.getMatchingIndexingMap(&input))
             ? nullptr
             : "only the constant gives the extent of a loop";
}

/// generic(splat(c)) loses that input, and its body uses the scalar c. An op with very many inputs loses all
/// such at once, which would take quadratic time one by one.
LogicalResult foldConstantIntoGeneric(GenericOp op, PatternRewriter &rewriter) {
  auto isUniform = [](OpOperand &input) { return bool(getUniformNumber(input.get())); };
  MutableArrayRef<OpOperand> inputs = getInputOperands(op);
  auto *first = find_if(inputs, isUniform);
  if (first == inputs.end())
    return rewriter.notifyMatchFailure(op, "no input is a scalar or splat constant");
  if (!op.hasPureTensorSemantics())
    return rewriter.notifyMatchFailure(op, "the op works on memrefs");
  LoopCoverage coverage(op);
  if (Refusal reason = whyConstantStays(op, *first, coverage))
    return rewriter.notifyMatchFailure(op, reason);

  SmallVector<Location> locs = {op.getLoc()};
  BitVector dropped(op.getNumOperands());
  bool takesAll = op.getNumOperands() > kFewOperands;
  for (OpOperand &input : inputs) {
    if (&input != first && !(takesAll && isUniform(input) && !whyConstantStays(op, input, coverage))) {
      locs.push_back(input.get().getLoc());
      continue;
    }
    Value scalar = rewriter.create<arith::ConstantOp>(input.get().getLoc(), getUniformNumber(input.get()));
    rewriter.replaceAllUsesWith(op.getMatchingBlockArgument(&input), scalar);
    dropped.set(input.getOperandNumber());
  }
  rewriter.replaceOp(op, takeWithoutOperands(rewriter, op, dropped, rewriter.getFusedLoc(locs)));
  return success();
}

static Refusal whyInitIsNeeded(GenericOp op, OpOperand &init) {
  auto type = dyn_cast<RankedTensorType>(init.get().getType());
  if (!type)
    return "the op works on memrefs";
  if (init.get().getDefiningOp<tensor::EmptyOp>())
    return "the init is a tensor.empty already";
  if (op.payloadUsesValueFromOperand(&init))
    return "the body reads the init";
  if (auto encoding = dyn_cast<OpaqueAttr>(type.getEncoding());
      encoding && encoding.getDialectNamespace() == "sparse_tensor")
    return "the init is sparse";
  return op.isInitFullyWritten(&init) ? nullptr : "some elements of the init may never be written";
}

/// An init that is overwritten without being read becomes a tensor.empty, so that the op no longer depends on
/// it.
static LogicalResult emptyUnreadInits(GenericOp op, PatternRewriter &rewriter, bool seesThroughCasts) {
  bool changed = false;
  Refusal reason = "the op has no init";
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto cast = init.get().getDefiningOp<tensor::CastOp>();
    bool isEmpty = seesThroughCasts && cast && cast.getSource().getDefiningOp<tensor::EmptyOp>();
    if ((reason = isEmpty ? "the init is a cast of a tensor.empty" : whyInitIsNeeded(op, init)))
      continue;
    Value empty = rewriter.create<tensor::EmptyOp>(
        op.getLoc(), init.get().getType(), tensor::createDynamicDimValues(rewriter, op.getLoc(), init.get()));
    rewriter.modifyOpInPlace(op, [&] { init.set(empty); });
    changed = true;
  }
  return changed ? success() : rewriter.notifyMatchFailure(op, reason);
}

LogicalResult removeOutsDependency(GenericOp op, PatternRewriter &rewriter) {
  return emptyUnreadInits(op, rewriter, /*seesThroughCasts=*/false);
}

LogicalResult removeOutsDependencyUpToCasts(GenericOp op, PatternRewriter &rewriter) {
  return emptyUnreadInits(op, rewriter, /*seesThroughCasts=*/true);
}

} // namespace minir::linalg
