// affine.delinearize_index and affine.linearize_index.
#include "Dialect/Affine/AffineDetail.h"

namespace minir::affine {

static SmallVector<OpFoldResult> dropOuterBound(SmallVector<OpFoldResult> basis, bool hasOuterBound) {
  if (hasOuterBound && !basis.empty())
    basis.erase(basis.begin());
  return basis;
}

static LogicalResult verifyBasis(Operation *op, size_t numDigits, ArrayRef<int64_t> basis,
                                 ValueRange dynamic) {
  if (numDigits != basis.size() && numDigits != basis.size() + 1)
    return op->emitOpError() << "has " << numDigits << " indices and " << basis.size()
                             << " sizes, but needs a size for each index, or for each but the first";
  return verifyListOfOperandsOrIntegers(op, "basis", basis.size(), basis, dynamic);
}

/// Moves the constants among the sizes into the attribute. Fails if there is none.
template <class OpT> static LogicalResult makeBasisStatic(OpT op) {
  SmallVector<OpFoldResult> basis = op.getMixedBasis();
  if (failed(foldDynamicIndexList(basis, /*onlyNonNegative=*/true, /*onlyNonZero=*/true)))
    return failure();
  auto [numbers, values] = decomposeMixedValues(basis);
  op.getDynamicBasisMutable().assign(values);
  op.setStaticBasis(ArrayRef<int64_t>(numbers));
  return success();
}

// affine.delinearize_index

void AffineDelinearizeIndexOp::build(OpBuilder &builder, OperationState &state, Value index,
                                     ArrayRef<OpFoldResult> basis, bool hasOuterBound) {
  auto [numbers, values] = decomposeMixedValues(basis);
  buildFields(builder, state, SmallVector<Type>(basis.size() + !hasOuterBound, index.getType()), index,
              values, numbers);
}
void AffineDelinearizeIndexOp::build(OpBuilder &builder, OperationState &state, Value index, ValueRange basis,
                                     bool hasOuterBound) {
  build(builder, state, index, getAsOpFoldResult(basis), hasOuterBound);
}
void AffineDelinearizeIndexOp::build(OpBuilder &builder, OperationState &state, Value index,
                                     ArrayRef<int64_t> basis, bool hasOuterBound) {
  build(builder, state, index, getAsIndexOpFoldResult(builder.getContext(), basis), hasOuterBound);
}

// delinearize ::= operand `into` `(` sizes `)` attr-dict `:` types

ParseResult AffineDelinearizeIndexOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand index;
  SmallVector<int64_t> basis;
  if (parser.parseOperand(index) ||
      parser.resolveOperand(index, parser.getBuilder().getIndexType(), state.operands) ||
      parser.parseKeyword("into") || parseMixedIndices(parser, state, basis))
    return failure();
  state.addAttribute("static_basis", parser.getBuilder().getDenseI64ArrayAttr(basis));
  return failure(parser.parseOptionalAttrDict(state.attributes) || parser.parseColonTypeList(state.types));
}

void AffineDelinearizeIndexOp::print(OpAsmPrinter &p) {
  p << ' ' << getLinearIndex() << " into ";
  printMixedIndices(p, getDynamicBasis(), getStaticBasis());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getResultTypes();
}

LogicalResult AffineDelinearizeIndexOp::verify() {
  if (getNumResults() == 0)
    return emitOpError("must have a result");
  for (int64_t size : getStaticBasis())
    if (size <= 0 && ShapedType::isStatic(size))
      return emitOpError() << "has the size " << size << ", which is not positive";
  return verifyBasis(*this, getNumResults(), getStaticBasis(), getDynamicBasis());
}

SmallVector<OpFoldResult> AffineDelinearizeIndexOp::getEffectiveBasis() const {
  return dropOuterBound(getMixedBasis(), hasOuterBound());
}

LogicalResult AffineDelinearizeIndexOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (succeeded(makeBasisStatic(*this)))
    return success();
  if (getLinearIndex().getDefiningOp() == getOperation())
    return failure();
  SmallVector<OpFoldResult> basis = getEffectiveBasis();
  if (basis.empty()) {
    results.push_back(getLinearIndex());
    return success();
  }
  auto inner = getLinearIndex().getDefiningOp<AffineLinearizeIndexOp>();
  if (inner && inner.getDisjoint() && inner.getEffectiveBasis() == basis) {
    append_range(results, inner.getMultiIndex());
    return success();
  }
  std::optional<int64_t> rest = getConstantIntValue(getLinearIndex());
  std::optional<SmallVector<int64_t>> sizes = getConstantIntValues(basis);
  if (!rest || !sizes || *min_element(*sizes) <= 0)
    return failure();
  for (int64_t size : reverse(*sizes)) {
    results.insert(results.begin(), getAsIndexOpFoldResult(getContext(), mod(*rest, size)));
    rest = divideFloorSigned(*rest, size);
  }
  results.insert(results.begin(), getAsIndexOpFoldResult(getContext(), *rest));
  return success();
}

// affine.linearize_index

/// MLIR writes the flag as `disjoint` or as `disjoint = false`.
static Attribute getDisjointFlag(Builder &builder, bool disjoint) {
  return disjoint ? Attribute(builder.getUnitAttr()) : builder.getBoolAttr(false);
}

bool AffineLinearizeIndexOp::getDisjoint() const {
  auto flag = dyn_cast_or_null<BoolAttr>(getDisjointFlagAttr());
  return flag ? flag.getValue() : bool(getDisjointFlagAttr());
}

void AffineLinearizeIndexOp::build(OpBuilder &builder, OperationState &state, ValueRange indices,
                                   ArrayRef<OpFoldResult> basis, bool disjoint) {
  auto [numbers, values] = decomposeMixedValues(basis);
  buildFields(builder, state, builder.getIndexType(), indices, values, numbers,
              affine::getDisjointFlag(builder, disjoint));
}
void AffineLinearizeIndexOp::build(OpBuilder &builder, OperationState &state, ValueRange indices,
                                   ValueRange basis, bool disjoint) {
  build(builder, state, indices, getAsOpFoldResult(basis), disjoint);
}
void AffineLinearizeIndexOp::build(OpBuilder &builder, OperationState &state, ValueRange indices,
                                   ArrayRef<int64_t> basis, bool disjoint) {
  build(builder, state, indices, getAsIndexOpFoldResult(builder.getContext(), basis), disjoint);
}

// linearize ::= `disjoint`? `[` operands `]` `by` `(` sizes `)` attr-dict `:` type

ParseResult AffineLinearizeIndexOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  state.addAttribute("disjoint",
                     affine::getDisjointFlag(builder, succeeded(parser.parseOptionalKeyword("disjoint"))));
  SmallVector<OpAsmParser::UnresolvedOperand, 4> indices;
  SmallVector<int64_t> basis;
  if (parser.parseOperandList(indices, AsmParser::Delimiter::Square) ||
      parser.resolveOperands(indices, builder.getIndexType(), state.operands) || parser.parseKeyword("by") ||
      parseMixedIndices(parser, state, basis))
    return failure();
  state.addAttribute("static_basis", builder.getDenseI64ArrayAttr(basis));
  setOperandSegments(state, {indices.size(), state.operands.size() - indices.size()});
  return failure(parser.parseOptionalAttrDict(state.attributes) || parser.parseColonTypeList(state.types));
}

void AffineLinearizeIndexOp::print(OpAsmPrinter &p) {
  p << (getDisjoint() ? " disjoint [" : " [") << getMultiIndex() << "] by ";
  printMixedIndices(p, getDynamicBasis(), getStaticBasis());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getType();
}

LogicalResult AffineLinearizeIndexOp::verify() {
  return verifyBasis(*this, getMultiIndex().size(), getStaticBasis(), getDynamicBasis());
}

SmallVector<OpFoldResult> AffineLinearizeIndexOp::getEffectiveBasis() const {
  return dropOuterBound(getMixedBasis(), hasOuterBound());
}

OpFoldResult AffineLinearizeIndexOp::fold(FoldAdaptor) {
  if (succeeded(makeBasisStatic(*this)))
    return getLinearIndex();
  OperandRange indices = getMultiIndex();
  if (indices.empty())
    return getAsIndexOpFoldResult(getContext(), 0);
  if (indices.size() == 1)
    return indices[0] == getLinearIndex() ? Value() : indices[0];
  auto inner = indices[0].getDefiningOp<AffineDelinearizeIndexOp>();
  if (inner && minir::equal(inner.getResults(), indices) && inner.getEffectiveBasis() == getEffectiveBasis())
    return inner.getLinearIndex() == getLinearIndex() ? Value() : inner.getLinearIndex();

  std::optional<SmallVector<int64_t>> digits = getConstantIntValues(getAsOpFoldResult(indices));
  std::optional<SmallVector<int64_t>> sizes = getConstantIntValues(getEffectiveBasis());
  if (!digits || !sizes)
    return {};
  uint64_t number = digits->front();
  for (auto [digit, size] : zip(drop_begin(*digits), *sizes))
    number = number * size + digit;
  return getAsIndexOpFoldResult(getContext(), int64_t(number));
}

} // namespace minir::affine
