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

/// generic(splat(c)) loses that input, and its body uses the scalar c.
LogicalResult foldConstantIntoGeneric(GenericOp op, PatternRewriter &rewriter) {
  MutableArrayRef<OpOperand> inputs = getInputOperands(op);
  auto *input = find_if(inputs, [](OpOperand &each) { return bool(getUniformNumber(each.get())); });
  if (input == inputs.end())
    return rewriter.notifyMatchFailure(op, "no input is a scalar or splat constant");
  if (!op.hasPureTensorSemantics())
    return rewriter.notifyMatchFailure(op, "the op works on memrefs");
  TypedAttr number = getUniformNumber(input->get());
  if (!arith::ConstantOp::isBuildableWith(number, number.getType()))
    return rewriter.notifyMatchFailure(op, "there is no scalar constant of the element type");
  if (!LoopCoverage(op).tryRemove(op.getMatchingIndexingMap(input)))
    return rewriter.notifyMatchFailure(op, "only the constant gives the extent of a loop");

  SmallVector<Location> locs = {op.getLoc()};
  for (OpOperand &other : inputs)
    if (&other != input)
      locs.push_back(other.get().getLoc());
  Value scalar = rewriter.create<arith::ConstantOp>(input->get().getLoc(), number);
  rewriter.replaceAllUsesWith(op.getMatchingBlockArgument(input), scalar);
  BitVector dropped(op.getNumOperands());
  dropped.set(input->getOperandNumber());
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
