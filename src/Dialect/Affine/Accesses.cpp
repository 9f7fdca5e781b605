// affine.load and affine.store.
#include "Dialect/Affine/AffineDetail.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"

namespace minir::affine {

static AffineMap getIdentityMapFor(Value memref) {
  return AffineMap::getMultiDimIdentityMap(cast<MemRefType>(memref.getType()).getRank(), memref.getContext());
}

void AffineLoadOp::build(OpBuilder &builder, OperationState &state, Value memref, ValueRange indices) {
  build(builder, state, memref, getIdentityMapFor(memref), indices);
}

void AffineLoadOp::build(OpBuilder &builder, OperationState &state, Value memref, AffineMap map,
                         ValueRange mapOperands) {
  buildFields(builder, state, cast<MemRefType>(memref.getType()).getElementType(), memref, mapOperands, map);
}

void AffineStoreOp::build(OpBuilder &builder, OperationState &state, Value value, Value memref,
                          ValueRange indices) {
  build(builder, state, value, memref, getIdentityMapFor(memref), indices);
}

void AffineAccessOp::setMapAndOperands(AffineMap map, ValueRange operands) const {
  SmallVector<Value> all(getOperands().take_front(getMemRefOperandIndex() + 1));
  append_range(all, operands);
  getOperation()->setOperands(all);
  getOperation()->setAttrSlot(0, AffineMapAttr::get(map));
}

// access ::= (value `,`)? memref `[` expressions `]` attr-dict `:` type

ParseResult AffineAccessOp::parse(OpAsmParser &parser, OperationState &state) {
  bool isStore = state.name.getStringRef() == AffineStoreOp::getOperationName();
  OpAsmParser::UnresolvedOperand value, memref;
  SmallVector<OpAsmParser::UnresolvedOperand, 4> indices;
  Attribute map;
  MemRefType type;
  if ((isStore && (parser.parseOperand(value) || parser.parseComma())) || parser.parseOperand(memref) ||
      parser.parseAffineMapOfSSAIds(indices, map, "map", state.attributes) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  if (!isStore)
    state.addTypes(type.getElementType());
  return failure((isStore && parser.resolveOperand(value, type.getElementType(), state.operands)) ||
                 parser.resolveOperand(memref, type, state.operands) ||
                 parser.resolveOperands(indices, parser.getBuilder().getIndexType(), state.operands));
}

void AffineAccessOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands().take_front(getMemRefOperandIndex() + 1) << '[';
  p.printAffineMapOfSSAIds(AffineMapAttr::get(getAffineMap()), getMapOperands());
  p << ']';
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getMemRefType();
}

LogicalResult AffineAccessOp::verify() {
  MemRefType type = getMemRefType();
  if (Type element = (isStore() ? getOperand(0) : getResult()).getType(); element != type.getElementType())
    return emitOpError() << "cannot move a value of type " << element << " to or from " << type;
  if (getAffineMap().getNumResults() != type.getRank())
    return emitOpError() << "expected " << type.getRank() << " indices, got "
                         << getAffineMap().getNumResults();
  return verifyMapOperands(*this, getAffineMap(), getMapOperands());
}

void AffineAccessOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(isStore() ? MemoryEffects::Write::get() : MemoryEffects::Read::get(), getMemRef());
}

OpFoldResult AffineLoadOp::fold(FoldAdaptor) {
  return succeeded(memref::foldMemRefCast(*this)) ? getResult() : Value();
}

LogicalResult AffineStoreOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return memref::foldMemRefCast(*this, getValue());
}

template <class OpT> static LogicalResult simplifyIndices(OpT op, PatternRewriter &rewriter) {
  AffineMap map = op.getMap();
  SmallVector<Value> operands(op.getIndices());
  fullyComposeAffineMapAndOperands(&map, &operands);
  if (map == op.getMap() && minir::equal(operands, op.getIndices()))
    return rewriter.notifyMatchFailure(op, "the map and operands are as simple as they get");
  rewriter.modifyOpInPlace(op, [&] { op.setMapAndOperands(map, operands); });
  return success();
}

void AffineLoadOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(simplifyIndices<AffineLoadOp>, "SimplifyAffineLoad");
}
void AffineStoreOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(simplifyIndices<AffineStoreOp>, "SimplifyAffineStore");
}

} // namespace minir::affine
