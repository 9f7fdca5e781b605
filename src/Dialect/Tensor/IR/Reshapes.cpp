// tensor.reshape, collapse_shape and expand_shape: builders, verifiers and folds.
//
// Equal types do not mean equal shapes: `?x?` can be flattened and split again in another place. So a pair of
// reshapes cancels only where the number of elements leaves no choice for the dynamic sizes.
#include "Dialect/Tensor/IR/TensorDetail.h"

#include "minir/Dialect/Arith/Utils/Utils.h"

namespace minir::tensor {

// tensor.reshape

LogicalResult ReshapeOp::verify() {
  TensorType source = getSource().getType(), result = getType();
  RankedTensorType shape = getShape().getType();
  if (shape.getRank() != 1 || !shape.getElementType().isSignlessIntOrIndex())
    return emitOpError() << "the shape must be a tensor of rank 1 of signless integers or indices, but is "
                         << shape;
  if (source.getElementType() != result.getElementType())
    return emitOpError() << "the source and the result must have the same element type";
  if (!result.hasRank())
    return success();
  if (source.hasStaticShape() && result.hasStaticShape() &&
      source.tryGetNumElements() != result.tryGetNumElements())
    return emitOpError() << "the source and the result must have the same number of elements";
  if (shape.getDimSize(0) != result.getRank())
    return emitOpError() << "a result of rank " << result.getRank()
                         << " needs a shape of that static length, got " << shape;
  return success();
}

/// Whether `size` is known to be the size of `tensor` in `dim`.
static bool isSizeOf(Value size, TypedValue<TensorType> tensor, int64_t dim) {
  if (auto dimOp = size.getDefiningOp<DimOp>())
    return dimOp.getSource() == tensor && dimOp.getConstantIndex() == dim;
  return tensor.getType().isStaticDim(dim) && isConstantIntValue(size, tensor.getType().getDimSize(dim));
}

OpFoldResult ReshapeOp::fold(FoldAdaptor adaptor) {
  TensorType type = getType();
  if (auto splat = dyn_cast<SplatElementsAttr>(adaptor.getSource()); splat && type.tryGetNumElements())
    return splat.resizeSplat(type);
  if (auto inner = getSource().getDefiningOp<ReshapeOp>(); inner && inner != *this) {
    TensorType first = inner.getSource().getType();
    if (first.hasStaticShape() && type.hasStaticShape() &&
        first.tryGetNumElements() != type.tryGetNumElements())
      return {};
    getSourceMutable().set(inner.getSource());
    return getResult();
  }
  if (getSource().getType() != type || !type.hasRank())
    return {};
  if (type.getRank() <= 1)
    return getSource();
  auto sizes = getShape().getDefiningOp<FromElementsOp>();
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    if (!sizes || !isSizeOf(sizes.getElements()[dim], getSource(), dim))
      return {};
  return getSource();
}

// What collapse_shape and expand_shape share.

/// The first attribute field of both.
static ArrayAttr getGroupsAttr(Operation *op) { return cast<ArrayAttr>(op->getAttrSlots()[0]); }

SmallVector<ReassociationIndices, 4> ReassociativeReshapeOp::getReassociationIndices() const {
  return getReassociationIndicesOf(getGroupsAttr(*this));
}

SmallVector<AffineMap, 4> ReassociativeReshapeOp::getReassociationMaps() const {
  unsigned rank = (isa<ExpandShapeOp>(*this) ? getResultType() : getSrcType()).getRank();
  SmallVector<AffineMap, 4> maps;
  for (const ReassociationIndices &group : getReassociationIndices())
    maps.push_back(AffineMap::getMultiDimMapWithTargets(
        rank, SmallVector<unsigned>(group.begin(), group.end()), getContext()));
  return maps;
}

static OpFoldResult foldReshape(ReassociativeReshapeOp op, Attribute constantSource) {
  RankedTensorType type = op.getResultType();
  if (op.getSrcType() == type)
    return op.getOperand(0);
  if (auto dense = dyn_cast<DenseElementsAttr>(constantSource);
      dense && type.tryGetNumElements() == dense.size())
    return dense.reshape(type);

  auto inner = op.getOperand(0).getDefiningOp<ReassociativeReshapeOp>();
  if (!inner || inner->getName() == op->getName() || inner.getSrcType() != type)
    return {};
  if (isDeterminedByCount(type.getShape()))
    return inner.getOperand(0);
  if (getGroupsAttr(inner) != getGroupsAttr(op))
    return {};
  bool cancels =
      isa<ExpandShapeOp>(inner) || all_of(op.getReassociationIndices(), [&](ArrayRef<int64_t> group) {
        return isDeterminedByCount(type.getShape().slice(group.front(), group.size()));
      });
  return cancels ? inner.getOperand(0) : Value();
}

// tensor.collapse_shape

RankedTensorType CollapseShapeOp::inferCollapsedType(RankedTensorType type,
                                                     ArrayRef<ReassociationIndices> reassociation) {
  std::optional<SmallVector<int64_t>> shape = getCollapsedShape(type.getShape(), reassociation);
  return shape ? type.clone(*shape) : RankedTensorType();
}

void CollapseShapeOp::build(OpBuilder &builder, OperationState &state, Value src,
                            ArrayRef<ReassociationIndices> reassociation) {
  RankedTensorType type = inferCollapsedType(cast<RankedTensorType>(src.getType()), reassociation);
  if (!type)
    reportFatalError("the size of a collapsed dimension overflows");
  build(builder, state, type, src, reassociation);
}

void CollapseShapeOp::build(OpBuilder &builder, OperationState &state, Type type, Value src,
                            ArrayRef<ReassociationIndices> reassociation) {
  buildFields(builder, state, type, src, getReassociationIndicesAttribute(builder, reassociation));
}

LogicalResult CollapseShapeOp::verify() {
  return verifyReassociation(*this, getReassociation(), getSrcType(), getResultType());
}
OpFoldResult CollapseShapeOp::fold(FoldAdaptor adaptor) { return foldReshape(*this, adaptor.getSrc()); }

// tensor.expand_shape

FailureOr<SmallVector<OpFoldResult>>
ExpandShapeOp::inferOutputShape(OpBuilder &builder, Location loc, RankedTensorType expandedType,
                                ArrayRef<ReassociationIndices> reassociation,
                                ArrayRef<OpFoldResult> inputShape) {
  SmallVector<int64_t> staticProducts;
  for (const ReassociationIndices &group : reassociation) {
    SmallVector<int64_t> sizes(expandedType.getShape().slice(group.front(), group.size()));
    if (!isDeterminedByCount(sizes))
      return failure();
    minir::erase(sizes, ShapedType::kDynamic);
    std::optional<int64_t> product = ShapedType::tryGetNumElements(sizes);
    if (!product)
      return failure();
    staticProducts.push_back(*product);
  }

  // Without groups the source has rank 0, and every size is 1.
  SmallVector<OpFoldResult> shape(expandedType.getRank(), builder.getIndexAttr(1));
  for (auto [group, inputSize, product] : zip(reassociation, inputShape, staticProducts)) {
    for (int64_t dim : group) {
      if (expandedType.isStaticDim(dim)) {
        shape[dim] = builder.getIndexAttr(expandedType.getDimSize(dim));
        continue;
      }
      Value total = getValueOrCreateConstantIndexOp(builder, loc, inputSize);
      Value divisor = builder.create<arith::ConstantIndexOp>(loc, product);
      shape[dim] = builder.createOrFold<arith::DivSIOp>(loc, total, divisor);
    }
  }
  return shape;
}

void ExpandShapeOp::build(OpBuilder &builder, OperationState &state, Type type, Value src,
                          ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape) {
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(outputShape);
  buildFields(builder, state, type, src, getReassociationIndicesAttribute(builder, reassociation),
              dynamicSizes, staticSizes);
}

void ExpandShapeOp::build(OpBuilder &builder, OperationState &state, Type type, Value src,
                          ArrayRef<ReassociationIndices> reassociation) {
  FailureOr<SmallVector<OpFoldResult>> shape =
      inferOutputShape(builder, state.location, cast<RankedTensorType>(type), reassociation,
                       getMixedSizes(builder, state.location, src));
  if (failed(shape))
    reportFatalError("the types do not determine the output shape of this tensor.expand_shape; pass one");
  build(builder, state, type, src, reassociation, *shape);
}

LogicalResult ExpandShapeOp::verify() {
  if (failed(verifyListOfOperandsOrIntegers(*this, "output_shape", getType().getRank(),
                                            getStaticOutputShape(), getOutputShape())) ||
      failed(verifyReassociation(*this, getReassociation(), getResultType(), getSrcType())))
    return failure();
  for (int64_t size : getStaticOutputShape())
    if (size < 0 && ShapedType::isStatic(size))
      return emitOpError() << "has the negative size " << size << " in its output_shape";
  return success();
}

OpFoldResult ExpandShapeOp::fold(FoldAdaptor adaptor) { return foldReshape(*this, adaptor.getSrc()); }

} // namespace minir::tensor
