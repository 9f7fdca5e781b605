// The memref dialect's registration, and the builders, verifiers and folds of all but its views and globals.
#include "Dialect/MemRef/MemorySlots.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::memref {

MemRefDialect::MemRefDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<MemRefDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect>();
  addOperations<AllocOp, AllocaOp, DeallocOp, LoadOp, StoreOp, DimOp, CastOp, CopyOp, RankOp, GlobalOp,
                GetGlobalOp, SubViewOp, ReinterpretCastOp, ViewOp, CollapseShapeOp, ExpandShapeOp,
                TransposeOp, ReshapeOp, AssumeAlignmentOp, ExtractStridedMetadataOp,
                ExtractAlignedPointerAsIndexOp>();
  setLacking("alloca_scope alloca_scope.return atomic_rmw atomic_yield dma_start dma_wait "
             "generic_atomic_rmw memory_space_cast prefetch realloc");
  attachMemorySlotModels(*context);
}

Operation *MemRefDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

/// The ranked memref that `value` is a cast of, or null.
static Value getRankedCastSource(Value value) {
  auto castOp = value.getDefiningOp<CastOp>();
  return castOp && castOp.getSource().getType().hasRank() && castOp.getSource() != value ? castOp.getSource()
                                                                                         : Value();
}

LogicalResult foldMemRefCast(Operation *op, Value except) {
  bool changed = false;
  for (OpOperand &operand : op->getOpOperands()) {
    if (Value source = operand.is(except) ? Value() : getRankedCastSource(operand.get())) {
      operand.set(source);
      changed = true;
    }
  }
  return success(changed);
}

// Allocation.

void AllocLikeOp::build(OpBuilder &builder, OperationState &state, MemRefType type, ValueRange dynamicSizes,
                        IntegerAttr alignment) {
  buildFields(builder, state, type, dynamicSizes, ValueRange(), alignment);
}

LogicalResult AllocLikeOp::verify() {
  if (getDynamicSizes().size() != getType().getNumDynamicDims())
    return emitOpError() << "expected a size operand for each of the " << getType().getNumDynamicDims()
                         << " dynamic dimensions, got " << getDynamicSizes().size();
  MemRefLayoutAttrInterface layout = getType().getLayout();
  unsigned numSymbols = layout.isIdentity() ? 0 : layout.getAffineMap().getNumSymbols();
  if (getSymbolOperands().size() != numSymbols)
    return emitOpError() << "expected an operand for each of the layout's " << numSymbols << " symbols, got "
                         << getSymbolOperands().size();
  if (getAlignment().value_or(0) < 0)
    return emitOpError("alignment must not be negative");
  return success();
}

LogicalResult DeallocOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) { return foldMemRefCast(*this); }

// Loads and stores.

static LogicalResult verifyNumIndices(Operation *op, MemRefType type, ValueRange indices) {
  if (int64_t(indices.size()) != type.getRank())
    return op->emitOpError() << "expected " << type.getRank() << " indices, got " << indices.size();
  return success();
}

LogicalResult LoadOp::verify() { return verifyNumIndices(*this, getMemRefType(), getIndices()); }
OpFoldResult LoadOp::fold(FoldAdaptor) { return succeeded(foldMemRefCast(*this)) ? getResult() : Value(); }

LogicalResult StoreOp::verify() {
  if (getValue().getType() != getMemRefType().getElementType())
    return emitOpError() << "cannot store a value of type " << getValue().getType() << " in "
                         << getMemRefType();
  return verifyNumIndices(*this, getMemRefType(), getIndices());
}

LogicalResult StoreOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return foldMemRefCast(*this, getValue());
}

// Sizes.

void DimOp::build(OpBuilder &builder, OperationState &state, Value source, int64_t index) {
  buildFields(builder, state, source, builder.create<arith::ConstantIndexOp>(state.location, index));
}

LogicalResult DimOp::verify() {
  BaseMemRefType type = getSource().getType();
  if (type.hasRank() && type.getRank() == 0)
    return emitOpError("a memref of rank 0 has no dimensions");
  return success();
}

std::optional<int64_t> DimOp::getConstantIndex() const {
  auto index = dyn_cast_or_null<IntegerAttr>(getConstantValue(getIndex()));
  return index ? std::optional(index.getInt()) : std::nullopt;
}

Speculation::Speculatability DimOp::getSpeculatability() {
  int64_t index = getConstantIndex().value_or(-1);
  return index >= 0 && index < getSource().getType().getRank() ? Speculation::Speculatable
                                                               : Speculation::NotSpeculatable;
}

Value findSizeOperand(Value memref, int64_t dim) {
  unsigned dynamicIndex = cast<ShapedType>(memref.getType()).getDynamicDimIndex(dim);
  if (auto alloc = memref.getDefiningOp<AllocLikeOp>())
    return alloc.getDynamicSizes()[dynamicIndex];
  if (auto view = memref.getDefiningOp<ViewOp>())
    return view.getSizes()[dynamicIndex];
  if (auto subview = memref.getDefiningOp<SubViewOp>())
    return subview.getSizes()[dynamicIndex];
  auto reinterpret = memref.getDefiningOp<ReinterpretCastOp>();
  return reinterpret ? dyn_cast<Value>(reinterpret.getMixedSizes()[dim]) : Value();
}

OpFoldResult DimOp::fold(FoldAdaptor adaptor) {
  auto index = dyn_cast_or_null<IntegerAttr>(adaptor.getIndex());
  BaseMemRefType type = getSource().getType();
  // An index out of range is valid IR: it goes wrong only if it runs.
  if (!index || index.getInt() < 0 || index.getInt() >= type.getRank())
    return {};
  if (type.isStaticDim(index.getInt()))
    return IntegerAttr::get(getType(), type.getDimSize(index.getInt()));
  if (Value size = findSizeOperand(getSource(), index.getInt()))
    return size == getResult() ? Value() : size;
  return succeeded(foldMemRefCast(*this)) ? getResult() : Value();
}

OpFoldResult RankOp::fold(FoldAdaptor) {
  BaseMemRefType type = getMemref().getType();
  return type.hasRank() ? IntegerAttr::get(getType(), type.getRank()) : Attribute();
}

OpFoldResult getMixedSize(OpBuilder &builder, Location loc, Value memref, int64_t dim) {
  auto type = cast<MemRefType>(memref.getType());
  if (type.isStaticDim(dim))
    return builder.getIndexAttr(type.getDimSize(dim));
  return builder.createOrFold<DimOp>(loc, memref, dim);
}

SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location loc, Value memref) {
  return map_to_vector(seq(cast<MemRefType>(memref.getType()).getRank()),
                       [&](int64_t dim) { return getMixedSize(builder, loc, memref, dim); });
}

// Casts and copies.

/// Whether `agree` holds for each size of two memrefs and, unless they have one layout, for each stride and
/// the offset.
static bool allNumbersAgree(MemRefType from, MemRefType to, function_ref<bool(int64_t, int64_t)> agree) {
  if (from.getRank() != to.getRank())
    return false;
  MemRefType types[] = {from, to};
  SmallVector<int64_t> numbers[2];
  for (auto [type, list] : zip(types, numbers)) {
    if (from.getLayout() != to.getLayout()) {
      int64_t offset;
      if (failed(type.getStridesAndOffset(list, offset)))
        return false;
      list.push_back(offset);
    }
    append_range(list, type.getShape());
  }
  return all_of(zip(numbers[0], numbers[1]), [&](auto pair) { return std::apply(agree, pair); });
}

bool CastOp::areCastCompatible(BaseMemRefType from, BaseMemRefType to) {
  if (from.getElementType() != to.getElementType() || from.getMemorySpace() != to.getMemorySpace())
    return false;
  if (!from.hasRank() || !to.hasRank())
    return from.hasRank() || to.hasRank();
  return allNumbersAgree(cast<MemRefType>(from), cast<MemRefType>(to), [](int64_t a, int64_t b) {
    return a == b || ShapedType::isDynamic(a) || ShapedType::isDynamic(b);
  });
}

bool CastOp::areCastCompatible(TypeRange inputs, TypeRange outputs) {
  return inputs.size() == 1 && outputs.size() == 1 && isa<BaseMemRefType>(inputs[0]) &&
         isa<BaseMemRefType>(outputs[0]) &&
         areCastCompatible(cast<BaseMemRefType>(inputs[0]), cast<BaseMemRefType>(outputs[0]));
}

bool CastOp::canFoldIntoConsumerOp(CastOp op) {
  auto from = dyn_cast<MemRefType>(op.getSource().getType()), to = dyn_cast<MemRefType>(op.getType());
  return from && to &&
         allNumbersAgree(from, to, [](int64_t a, int64_t b) { return a == b || ShapedType::isDynamic(b); });
}

OpFoldResult CastOp::fold(FoldAdaptor) {
  if (getSource().getType() == getType())
    return getSource() == getDest() ? Value() : getSource();
  Value source = getRankedCastSource(getSource());
  if (!source || source == getDest() || !areCastCompatible(cast<MemRefType>(source.getType()), getType()))
    return {};
  getSourceMutable().set(source);
  return getDest();
}

LogicalResult CopyOp::verify() {
  if (getSource().getType().getElementType() != getTarget().getType().getElementType())
    return emitOpError("requires the same element type for the source and the target");
  return success();
}

void CopyOp::getEffects(Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getSource());
  effects.emplace_back(MemoryEffects::Write::get(), getTarget());
}

LogicalResult CopyOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  // The casts may hide that the sizes differ, which is valid as long as the copy never runs.
  auto getUncastType = [](Value value) {
    Value source = getRankedCastSource(value);
    return (source ? source : value).getType();
  };
  if (failed(verifyCompatibleShape(getUncastType(getSource()), getUncastType(getTarget()))))
    return failure();
  return foldMemRefCast(*this);
}

} // namespace minir::memref
