// linalg.pack and linalg.unpack.
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Utils/IndexingUtils.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

ArrayRef<int64_t> RelayoutOp::getList(unsigned slot) const {
  auto list = cast_or_null<DenseI64ArrayAttr>(getOperation()->getAttrSlots()[slot]);
  return list ? list.asArrayRef() : ArrayRef<int64_t>();
}

RankedTensorType RelayoutOp::getPackedType() const {
  return isa<PackOp>(*this) ? getDestType() : getSourceType();
}
RankedTensorType RelayoutOp::getUnpackedType() const {
  return isa<PackOp>(*this) ? getSourceType() : getDestType();
}

OperandRange RelayoutOp::getDynamicTiles() const {
  return isa<PackOp>(*this) ? PackOp(*this).getInnerTiles() : UnPackOp(*this).getInnerTiles();
}

SmallVector<int64_t> RelayoutOp::getOuterPositions() const {
  return getOuterDims().empty() ? to_vector(seq(getUnpackedType().getRank()))
                                : invertPermutationVector(getOuterDims());
}

static Attribute getPermutationIfAny(Builder &builder, ArrayRef<int64_t> permutation) {
  return permutation.empty() ? Attribute() : builder.getDenseI64ArrayAttr(permutation);
}

void PackOp::build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                   ArrayRef<int64_t> innerDimsPos, ArrayRef<OpFoldResult> innerTiles,
                   std::optional<Value> paddingValue, ArrayRef<int64_t> outerDimsPerm) {
  auto [staticTiles, dynamicTiles] = decomposeMixedValues(innerTiles);
  buildFields(builder, state, dest.getType(), source, dest, paddingValue.value_or(Value()),
              getPermutationIfAny(builder, outerDimsPerm), innerDimsPos, dynamicTiles, staticTiles);
}

void UnPackOp::build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                     ArrayRef<int64_t> innerDimsPos, ArrayRef<OpFoldResult> innerTiles,
                     ArrayRef<int64_t> outerDimsPerm) {
  auto [staticTiles, dynamicTiles] = decomposeMixedValues(innerTiles);
  buildFields(builder, state, dest.getType(), source, dest, getPermutationIfAny(builder, outerDimsPerm),
              innerDimsPos, dynamicTiles, staticTiles);
}

// Verifying.

static LogicalResult verifyTilingLists(RelayoutOp op) {
  size_t rank = op.getUnpackedType().getRank(), numTiles = op.getStaticTiles().size();
  BitVector isTiled(rank);
  for (int64_t dim : op.getTiledDims()) {
    if (dim < 0 || size_t(dim) >= rank || isTiled[dim])
      return op.emitOpError() << "needs inner_dims_pos to be distinct dimensions of " << op.getUnpackedType();
    isTiled.set(dim);
  }
  if (!op.getOuterDims().empty() &&
      (op.getOuterDims().size() != rank || !isPermutationVector(op.getOuterDims())))
    return op.emitOpError() << "needs outer_dims_perm to be a permutation of " << rank << " dimensions";
  if (failed(verifyListOfOperandsOrIntegers(op, "tile size", op.getTiledDims().size(), op.getStaticTiles(),
                                            op.getDynamicTiles())))
    return failure();
  for (OpFoldResult tile : op.getMixedTiles())
    if (getConstantIntValue(tile).value_or(1) <= 0)
      return op.emitOpError("has a tile size that is not positive");
  if (size_t(op.getPackedType().getRank()) != rank + numTiles)
    return op.emitOpError() << "needs a packed tensor of rank " << rank + numTiles << ", got "
                            << op.getPackedType();
  return success();
}

/// The tile size in each dimension of the plain tensor: 1 if it is not tiled, dynamic if it is not a
/// constant.
static SmallVector<int64_t> getTileOfEachDim(RelayoutOp op) {
  SmallVector<int64_t> tiles(op.getUnpackedType().getRank(), 1);
  for (auto [dim, tile] : zip(op.getTiledDims(), op.getMixedTiles()))
    tiles[dim] = getConstantIntValue(tile).value_or(ShapedType::kDynamic);
  return tiles;
}

LogicalResult RelayoutOp::verify() {
  RankedTensorType plain = getUnpackedType(), packed = getPackedType();
  auto pack = dyn_cast<PackOp>(getOperation());
  Value padding = pack ? pack.getPaddingValue() : Value();
  if (plain.getElementType() != packed.getElementType() ||
      (padding && padding.getType() != plain.getElementType()))
    return emitOpError("needs one element type for the source, the destination and any padding value");
  if (failed(verifyTilingLists(*this)))
    return failure();
  if (packed.getShape().drop_front(plain.getRank()) != getStaticTiles())
    return emitOpError() << "needs the last sizes of " << packed << " to be the tile sizes";
  for (auto [dim, size, tile, outer] :
       enumerate(plain.getShape(), getTileOfEachDim(*this), getOuterPositions())) {
    if (ShapedType::isDynamic(size))
      continue;
    int64_t numTiles = packed.getDimSize(outer);
    if (ShapedType::isStatic(tile) && ShapedType::isStatic(numTiles) &&
        numTiles < divideCeilSigned(size, tile))
      return emitOpError() << "needs " << divideCeilSigned(size, tile) << " tiles for dimension " << dim
                           << ", but " << packed << " has room for " << numTiles;
    int64_t divisor = ShapedType::isStatic(tile) ? tile : numTiles;
    if (pack && !padding && divisor > 0 && size % divisor != 0)
      return emitOpError() << "needs a padding_value, since the tiles do not divide dimension " << dim;
  }
  return success();
}

Speculation::Speculatability RelayoutOp::getSpeculatability() {
  return getSourceType().hasStaticShape() && getDestType().hasStaticShape() ? Speculation::Speculatable
                                                                            : Speculation::NotSpeculatable;
}

// Folds and patterns.

static OpFoldResult resizeSplat(Attribute source, RankedTensorType type) {
  auto splat = dyn_cast_or_null<SplatElementsAttr>(source);
  return splat && type.tryGetNumElements() ? splat.resizeSplat(type) : Attribute();
}

OpFoldResult PackOp::fold(FoldAdaptor adaptor) {
  auto splat = dyn_cast_or_null<SplatElementsAttr>(adaptor.getSource());
  if (!splat || (getPaddingValue() && adaptor.getPaddingValue() != splat.getSplatValue<Attribute>()))
    return {};
  return resizeSplat(splat, getType());
}

OpFoldResult UnPackOp::fold(FoldAdaptor adaptor) { return resizeSplat(adaptor.getSource(), getType()); }

/// pack(unpack(x)) -> x, and unpack(pack(x)) -> x.
template <class OpT> static LogicalResult cancelRelayouts(OpT op, PatternRewriter &rewriter) {
  auto inner = op.getSource().template getDefiningOp<RelayoutOp>();
  if (!inner || isa<OpT>(inner) || inner.getSourceType() != op.getType())
    return rewriter.notifyMatchFailure(op, "the source is not the opposite op, on a tensor of this type");
  auto pack = cast<PackOp>(isa<PackOp>(op) ? op.getOperation() : inner.getOperation());
  if (pack.getPaddingValue() || inner.getTiledDims() != op.getTiledDims() ||
      inner.getOuterPositions() != op.getOuterPositions() ||
      !isEqualConstantIntOrValueArray(inner.getMixedTiles(), op.getMixedTiles()))
    return rewriter.notifyMatchFailure(op, "the two have different tiles, or there is padding");
  // An unpack into a smaller tensor drops elements, which dynamic sizes would hide.
  ArrayRef<int64_t> outerSizes = op.getType().getShape().take_front(pack.getSourceType().getRank());
  if (any_of(outerSizes, ShapedType::isDynamic) && op.getDest() != inner.getOperand(0))
    return rewriter.notifyMatchFailure(op, "the destination may be smaller than the original");
  rewriter.replaceOp(op, inner.getOperand(0));
  return success();
}

static LogicalResult dropNeedlessPadding(PackOp op, PatternRewriter &rewriter) {
  if (!op.getPaddingValue() || !op.getSourceType().hasStaticShape() || !op.getType().hasStaticShape() ||
      op.getSourceType().tryGetNumElements() != op.getType().tryGetNumElements())
    return rewriter.notifyMatchFailure(op, "there is no padding value, or it may be needed");
  rewriter.modifyOpInPlace(op, [&] { op.getPaddingValueMutable().clear(); });
  return success();
}

/// Makes the op anew, if that is valid, with these types for its source and its destination.
static LogicalResult retypeRelayout(RelayoutOp op, Value source, Value dest, RankedTensorType sourceType,
                                    RankedTensorType destType, PatternRewriter &rewriter) {
  auto castTo = [&](Value value, Type type) -> Value {
    return value.getType() == type ? value : rewriter.create<tensor::CastOp>(op.getLoc(), type, value);
  };
  SmallVector<OpFoldResult> tiles = op.getMixedTiles();
  ArrayRef<int64_t> sizes = (isa<PackOp>(op) ? destType : sourceType).getShape().take_back(tiles.size());
  for (auto [tile, size] : zip(tiles, sizes))
    if (ShapedType::isStatic(size))
      tile = rewriter.getIndexAttr(size);

  // Casts may hide sizes that contradict each other, so the op is first tried on stand-ins.
  auto make = [&](OpBuilder &builder, Value from, Value to) -> Operation * {
    if (auto pack = dyn_cast<PackOp>(op.getOperation()))
      return builder.create<PackOp>(op.getLoc(), from, to, op.getTiledDims(), tiles, pack.getPaddingValue(),
                                    op.getOuterDims());
    return builder.create<UnPackOp>(op.getLoc(), from, to, op.getTiledDims(), tiles, op.getOuterDims());
  };
  {
    Block standIns;
    OpBuilder detached = OpBuilder(op.getContext());
    ScopedDiagnosticHandler quiet(op.getContext(), [](Diagnostic &) { return success(); });
    Value from = standIns.addArgument(sourceType, op.getLoc()),
          to = standIns.addArgument(destType, op.getLoc());
    Operation *trial = make(detached, from, to);
    LogicalResult status = RelayoutOp(trial).verify();
    trial->erase();
    if (failed(status))
      return rewriter.notifyMatchFailure(op, "the op would be invalid with the static sizes");
  }
  source = castTo(source, sourceType);
  Operation *made = make(rewriter, source, castTo(dest, destType));
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    made->setAttr(attribute.getName(), attribute.getValue());
  rewriter.replaceOp(op, castTo(made->getResult(0), op.getDestType()));
  return success();
}

/// Reads through the casts that only forget sizes.
template <class OpT> static LogicalResult skipCastsUnderRelayout(OpT op, PatternRewriter &rewriter) {
  auto uncast = [](Value value) {
    auto castOp = value.getDefiningOp<tensor::CastOp>();
    return cast<TypedValue<RankedTensorType>>(tensor::canFoldIntoConsumerOp(castOp) ? castOp.getOperand()
                                                                                    : value);
  };
  auto source = uncast(op.getSource()), dest = uncast(op.getDest());
  if (source == op.getSource() && dest == op.getDest())
    return rewriter.notifyMatchFailure(op, "no operand is a cast that only forgets sizes");
  return retypeRelayout(op, source, dest, source.getType(), dest.getType(), rewriter);
}

/// A dimension that is not tiled has the same size on both sides.
template <class OpT> static LogicalResult inferUntiledSizes(OpT op, PatternRewriter &rewriter) {
  SmallVector<int64_t> plain(op.getUnpackedType().getShape()), packed(op.getPackedType().getShape());
  bool changed = false;
  for (auto [dim, size, outer] : enumerate(plain, op.getOuterPositions())) {
    if (is_contained(op.getTiledDims(), int64_t(dim)) ||
        ShapedType::isDynamic(size) == ShapedType::isDynamic(packed[outer]))
      continue;
    size = std::max(size, packed[outer]); // The marker of a dynamic size is negative.
    packed[outer] = size;
    changed = true;
  }
  if (!changed)
    return rewriter.notifyMatchFailure(op, "neither side knows a size that the other does not");
  return retypeRelayout(op, op.getSource(), op.getDest(),
                        op.getSourceType().clone(isa<PackOp>(op) ? plain : packed),
                        op.getDestType().clone(isa<PackOp>(op) ? packed : plain), rewriter);
}

/// An unpack writes all of its destination, so it need not wait for the op that computes that.
static LogicalResult skipWriterOfDestination(UnPackOp op, PatternRewriter &rewriter) {
  auto writer = op.getDest().getDefiningOp<DestinationStyleOpInterface>();
  if (!writer || writer == op.getOperation())
    return rewriter.notifyMatchFailure(op, "the destination is not the result of a destination-style op");
  Value init = writer.getTiedOpOperand(cast<OpResult>(op.getDest()))->get();
  rewriter.modifyOpInPlace(op, [&] { op.getDestMutable().set(init); });
  return success();
}

/// extract_slice(unpack(x, dest)) -> unpack(x, extract_slice(dest)), for a slice that drops only the end.
static LogicalResult unpackIntoSlice(UnPackOp op, PatternRewriter &rewriter) {
  auto slice = op->hasOneUse() ? dyn_cast<tensor::ExtractSliceOp>(*op->user_begin()) : nullptr;
  if (!slice || !slice.hasZeroOffset() || !slice.hasUnitStride() || slice.getDroppedDims().any())
    return rewriter.notifyMatchFailure(op, "the only user is not a slice from the start");
  for (auto [dim, size] : enumerate(slice.getStaticSizes()))
    if (!is_contained(op.getTiledDims(), int64_t(dim)) &&
        (ShapedType::isDynamic(size) || size != op.getType().getDimSize(dim)))
      return rewriter.notifyMatchFailure(op, "the slice may shorten a dimension that is not tiled");
  rewriter.setInsertionPoint(slice);
  Value dest = rewriter.create<tensor::ExtractSliceOp>(slice.getLoc(), slice.getType(), op.getDest(),
                                                       slice.getMixedOffsets(), slice.getMixedSizes(),
                                                       slice.getMixedStrides());
  Operation *moved = op->clone();
  moved->setOperand(1, dest);
  moved->getResult(0).setType(dest.getType());
  rewriter.replaceOp(slice, rewriter.insert(moved));
  rewriter.eraseOp(op);
  return success();
}

void PackOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(cancelRelayouts<PackOp>, "CancelPackOfUnPack")
      .add(dropNeedlessPadding, "DropNeedlessPadding")
      .add(inferUntiledSizes<PackOp>, "InferPackSizes")
      .add(skipCastsUnderRelayout<PackOp>, "SkipCastsUnderPack");
}

void UnPackOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(cancelRelayouts<UnPackOp>, "CancelUnPackOfPack")
      .add(skipWriterOfDestination, "SkipWriterOfDestination")
      .add(unpackIntoSlice, "UnPackIntoSlice")
      .add(inferUntiledSizes<UnPackOp>, "InferUnPackSizes")
      .add(skipCastsUnderRelayout<UnPackOp>, "SkipCastsUnderUnPack");
}

} // namespace minir::linalg
