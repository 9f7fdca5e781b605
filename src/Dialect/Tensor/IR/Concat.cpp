// tensor.concat. Its inputs agree in all dimensions but one, so a size that any of them knows holds for all.
#include "Dialect/Tensor/IR/TensorDetail.h"

namespace minir::tensor {

RankedTensorType ConcatOp::inferResultType(int64_t joinedDim, TypeRange inputTypes) {
  auto first = cast<RankedTensorType>(inputTypes.front());
  SmallVector<int64_t> shape(first.getShape());
  for (Type type : inputTypes.drop_front()) {
    for (int64_t dim = 0; dim < first.getRank(); ++dim) {
      int64_t &known = shape[dim], size = cast<RankedTensorType>(type).getDimSize(dim);
      bool areStatic = ShapedType::isStatic(known) && ShapedType::isStatic(size);
      if (areStatic && (dim == joinedDim ? AddOverflow(known, size, known) : known != size))
        return {};
      if (!areStatic)
        known = dim == joinedDim ? ShapedType::kDynamic : ShapedType::isStatic(size) ? size : known;
    }
  }
  return RankedTensorType::get(shape, first.getElementType());
}

void ConcatOp::build(OpBuilder &builder, OperationState &state, int64_t dim, ValueRange inputs) {
  RankedTensorType type = inferResultType(dim, inputs.getTypes());
  if (!type)
    reportFatalError("the inputs of a tensor.concat must agree outside the joined dimension");
  buildFields(builder, state, type, dim, inputs);
}

LogicalResult ConcatOp::verify() {
  if (getInputs().empty())
    return emitOpError() << "needs at least one input";
  for (Type type : getOperandTypes()) {
    auto input = cast<RankedTensorType>(type);
    if (input.getRank() != getRank() || input.getElementType() != getType().getElementType())
      return emitOpError() << "input " << input << " must have the rank and element type of the result "
                           << getType();
  }
  if (getDim() < 0 || getDim() >= getRank())
    return emitOpError() << "cannot join dimension " << getDim() << " of tensors of rank " << getRank();
  RankedTensorType inferred = inferResultType(getDim(), getOperandTypes());
  if (!inferred)
    return emitOpError() << "the static sizes of the inputs must agree outside dimension " << getDim()
                         << ", and their sum must not overflow";
  if (failed(verifyCompatibleShape(inferred, getType())))
    return emitOpError() << "the result type " << getType() << " does not match " << inferred
                         << ", which the inputs give";
  return success();
}

OpFoldResult ConcatOp::fold(FoldAdaptor) {
  return getInputs().size() == 1 && getOperand(0).getType() == getType() ? getOperand(0) : Value();
}

/// concat(x) -> cast(x)
static LogicalResult dropConcatOfOne(ConcatOp op, PatternRewriter &rewriter) {
  if (op.getInputs().size() != 1)
    return rewriter.notifyMatchFailure(op, "there are several inputs");
  return replaceWithCastOf(rewriter, op, op.getOperand(0));
}

/// Casts each input to the sizes that the others know.
static LogicalResult shareSizesAmongInputs(ConcatOp op, PatternRewriter &rewriter) {
  SmallVector<int64_t> shape(ConcatOp::inferResultType(op.getDim(), op.getOperandTypes()).getShape());
  SmallVector<Value> inputs;
  for (Value input : op.getInputs()) {
    auto type = cast<RankedTensorType>(input.getType());
    shape[op.getDim()] = type.getDimSize(op.getDim());
    inputs.push_back(castTo(rewriter, op.getLoc(), input, type.clone(shape)));
  }
  if (ValueRange(inputs) == op.getInputs())
    return rewriter.notifyMatchFailure(op, "no input lacks a size that another has");
  rewriter.modifyOpInPlace(op, [&] { op->setOperands(inputs); });
  return success();
}

/// Gives the result the sizes that the inputs know.
static LogicalResult makeConcatStatic(ConcatOp op, PatternRewriter &rewriter) {
  SmallVector<int64_t> shape(ConcatOp::inferResultType(op.getDim(), op.getOperandTypes()).getShape());
  for (int64_t dim = 0; dim < op.getRank(); ++dim)
    if (op.getType().isStaticDim(dim))
      shape[dim] = op.getType().getDimSize(dim);
  if (op.getType().getShape().equals(shape))
    return rewriter.notifyMatchFailure(op, "the result has all the sizes that the inputs give");
  return replaceWithCastOf(
      rewriter, op,
      rewriter.create<ConcatOp>(op.getLoc(), op.getType().clone(shape), op.getDim(), op.getInputs()));
}

void ConcatOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropConcatOfOne, "SingleInputConcatOp")
      .add(shareSizesAmongInputs, "InferConcatOperandTypes")
      .add(makeConcatStatic, "InferConcatResultType");
}

} // namespace minir::tensor
