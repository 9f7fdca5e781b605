// The ops that make a tensor from sizes and scalars: empty, splat, from_elements and generate.
#include "Dialect/Tensor/IR/TensorDetail.h"

#include "minir/IR/IRMapping.h"

namespace minir::tensor {

static LogicalResult verifyDynamicSizes(Operation *op, RankedTensorType type, ValueRange sizes) {
  if (sizes.size() != type.getNumDynamicDims())
    return op->emitOpError() << "expected " << type.getNumDynamicDims() << " dynamic sizes for " << type
                             << ", got " << sizes.size();
  return success();
}

static LogicalResult verifyElementTypes(Operation *op, RankedTensorType type, ValueRange elements) {
  for (Value element : elements)
    if (element.getType() != type.getElementType())
      return op->emitOpError() << "expected an element of type " << type.getElementType() << ", got "
                               << element.getType();
  return success();
}

/// Moves the constants among `sizes` into `type`, and fills `remaining` with the others. Null if there is no
/// constant.
static RankedTensorType absorbConstantSizes(RankedTensorType type, ValueRange sizes,
                                            SmallVectorImpl<Value> &remaining) {
  SmallVector<OpFoldResult> mixed = getMixedValues(type.getShape(), sizes, type.getContext());
  if (failed(foldDynamicOffsetSizeList(mixed)))
    return {};
  SmallVector<int64_t> shape;
  dispatchIndexOpFoldResults(mixed, remaining, shape);
  return type.clone(shape);
}

// tensor.empty

void EmptyOp::build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Type elementType,
                    Attribute encoding) {
  build(builder, state, shape, elementType, ValueRange(), encoding);
}

void EmptyOp::build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Type elementType,
                    ValueRange dynamicSizes, Attribute encoding) {
  buildFields(builder, state, RankedTensorType::get(shape, elementType, encoding), dynamicSizes);
}

void EmptyOp::build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> sizes, Type elementType,
                    Attribute encoding) {
  auto [shape, dynamicSizes] = decomposeMixedValues(sizes);
  build(builder, state, shape, elementType, dynamicSizes, encoding);
}

LogicalResult EmptyOp::verify() { return verifyDynamicSizes(*this, getType(), getDynamicSizes()); }

/// empty(%c4) : ? -> cast(empty() : 4)
static LogicalResult makeEmptyStatic(EmptyOp op, PatternRewriter &rewriter) {
  SmallVector<Value> sizes;
  RankedTensorType type = absorbConstantSizes(op.getType(), op.getDynamicSizes(), sizes);
  if (!type)
    return rewriter.notifyMatchFailure(op, "no size operand is a valid constant");
  return replaceWithCastOf(rewriter, op, rewriter.create<EmptyOp>(op.getLoc(), type, sizes));
}

/// cast(empty(%n)) : 4 -> empty() : 4
static LogicalResult moveCastIntoEmpty(CastOp op, PatternRewriter &rewriter) {
  auto empty = op.getSource().getDefiningOp<EmptyOp>();
  if (!empty || !canFoldIntoProducerOp(op))
    return rewriter.notifyMatchFailure(op, "the cast does not add sizes to a tensor.empty");
  SmallVector<Value> sizes;
  for (int64_t dim = 0; dim < op.getType().getRank(); ++dim)
    if (op.getType().isDynamicDim(dim))
      sizes.push_back(empty.getDynamicSize(dim));
  rewriter.replaceOpWithNewOp<EmptyOp>(op, op.getType(), sizes);
  return success();
}

void EmptyOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(moveCastIntoEmpty, "FoldEmptyTensorWithCastOp")
      .add(makeEmptyStatic, "ReplaceEmptyTensorStaticShapeDims");
}

// tensor.splat

void SplatOp::build(OpBuilder &builder, OperationState &state, Value element, Type type,
                    ValueRange dynamicSizes) {
  buildFields(builder, state, type, element, dynamicSizes);
}

void SplatOp::build(OpBuilder &builder, OperationState &state, Value element, ArrayRef<int64_t> shape,
                    ValueRange dynamicSizes) {
  build(builder, state, element, RankedTensorType::get(shape, element.getType()), dynamicSizes);
}

void SplatOp::build(OpBuilder &builder, OperationState &state, Value element, ArrayRef<OpFoldResult> sizes) {
  auto [shape, dynamicSizes] = decomposeMixedValues(sizes);
  build(builder, state, element, shape, dynamicSizes);
}

LogicalResult SplatOp::verify() {
  if (failed(verifyElementTypes(*this, getType(), getInput())))
    return failure();
  return verifyDynamicSizes(*this, getType(), getDynamicSizes());
}

OpFoldResult SplatOp::fold(FoldAdaptor adaptor) {
  if (!isa<IntegerAttr, FloatAttr>(adaptor.getInput()) || !getType().tryGetNumElements())
    return {};
  return DenseElementsAttr::get(getType(), adaptor.getInput());
}

// tensor.from_elements

void FromElementsOp::build(OpBuilder &builder, OperationState &state, ValueRange elements) {
  buildFields(builder, state, RankedTensorType::get({int64_t(elements.size())}, elements.front().getType()),
              elements);
}

LogicalResult FromElementsOp::verify() {
  if (!getType().hasStaticShape())
    return emitOpError() << "needs a static shape, but has the type " << getType();
  if (getType().tryGetNumElements() != int64_t(getElements().size()))
    return emitOpError() << "expected one operand per element of " << getType() << ", got "
                         << getElements().size();
  return verifyElementTypes(*this, getType(), getElements());
}

OpFoldResult FromElementsOp::fold(FoldAdaptor adaptor) {
  if (!DenseElementsAttr::isValidElementType(getType().getElementType()) ||
      !all_of(adaptor.getElements(), IsaPred<IntegerAttr, FloatAttr>))
    return {};
  return DenseElementsAttr::get(getType(), adaptor.getElements());
}

// tensor.generate

Block *createElementBlock(OpBuilder &builder, OperationState &state, int64_t rank) {
  SmallVector<Type> types(rank, builder.getIndexType());
  SmallVector<Location> locations(rank, state.location);
  return builder.createBlock(&*state.regions.front(), {}, types, locations);
}

LogicalResult verifyElementRegion(Operation *op, Region &region, RankedTensorType type) {
  if (region.empty())
    return op->emitOpError() << "needs a body of one block";
  Block &body = region.front();
  if (body.getNumArguments() != type.getRank())
    return op->emitOpError() << "expected " << type.getRank() << " body arguments, one per dimension, got "
                             << body.getNumArguments();
  for (BlockArgument index : body.getArguments())
    if (!index.getType().isIndex())
      return op->emitOpError() << "expected body argument " << index.getArgNumber() << " to be an index, got "
                               << index.getType();
  if (Type yielded = body.getTerminator()->getOperand(0).getType(); yielded != type.getElementType())
    return op->emitOpError() << "expected the body to yield the element type " << type.getElementType()
                             << ", got " << yielded;
  return success();
}

void GenerateOp::build(OpBuilder &builder, OperationState &state, Type type, ValueRange dynamicExtents,
                       function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  buildFields(builder, state, type, dynamicExtents);
  OpBuilder::InsertionGuard guard(builder);
  Block *body = createElementBlock(builder, state, cast<RankedTensorType>(type).getRank());
  buildBody(builder, state.location, body->getArguments());
}

LogicalResult GenerateOp::verify() { return verifyDynamicSizes(*this, getType(), getDynamicExtents()); }
LogicalResult GenerateOp::verifyRegions() { return verifyElementRegion(*this, getBody(), getType()); }

/// generate(%c4) : ? -> cast(generate() : 4)
static LogicalResult makeGenerateStatic(GenerateOp op, PatternRewriter &rewriter) {
  SmallVector<Value> sizes;
  RankedTensorType type = absorbConstantSizes(op.getType(), op.getDynamicExtents(), sizes);
  if (!type)
    return rewriter.notifyMatchFailure(op, "no size operand is a valid constant");
  auto generate = rewriter.create<GenerateOp>(op.getLoc(), type, sizes);
  rewriter.inlineRegionBefore(op.getBody(), generate.getBody(), generate.getBody().end());
  return replaceWithCastOf(rewriter, op, generate);
}

/// generate { body }[i, j] -> body(i, j)
static LogicalResult computeExtractedElement(ExtractOp op, PatternRewriter &rewriter) {
  auto generate = op.getTensor().getDefiningOp<GenerateOp>();
  if (!generate || !isMemoryEffectFree(generate))
    return rewriter.notifyMatchFailure(op, "the tensor is not generated by a body without memory effects");
  Block &body = generate.getBody().front();
  IRMapping mapping;
  mapping.map(body.getArguments(), op.getIndices());
  for (Operation &nested : body.without_terminator())
    rewriter.clone(nested, mapping);
  rewriter.replaceOp(op, mapping.lookupOrDefault(body.getTerminator()->getOperand(0)));
  return success();
}

void GenerateOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(computeExtractedElement, "ExtractFromTensorGenerate")
      .add(makeGenerateStatic, "StaticTensorGenerate");
}

} // namespace minir::tensor
