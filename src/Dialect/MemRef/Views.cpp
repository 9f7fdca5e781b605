// The views of memref: builders, syntax and verifiers. ViewPatterns.cpp has their folds and patterns.
//
// Each view works out the strides and the offset of its result from those of its source, and its verifier
// holds the written type to them. Any of the numbers may be dynamic.
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Support/STLExtras.h"

namespace minir::memref {

// Arithmetic on numbers that may be dynamic. An overflow is as good as not knowing.

static int64_t multiplyStatic(int64_t a, int64_t b) {
  int64_t product = 0;
  if (a == 0 || b == 0)
    return 0;
  bool isUnknown = ShapedType::isDynamic(a) || ShapedType::isDynamic(b) || MulOverflow(a, b, product);
  return isUnknown ? ShapedType::kDynamic : product;
}

static int64_t addStatic(int64_t a, int64_t b) {
  int64_t sum = 0;
  bool isUnknown = ShapedType::isDynamic(a) || ShapedType::isDynamic(b) || AddOverflow(a, b, sum);
  return isUnknown ? ShapedType::kDynamic : sum;
}

static bool mayBeEqual(int64_t a, int64_t b) {
  return a == b || ShapedType::isDynamic(a) || ShapedType::isDynamic(b);
}

/// That is also so of `strided<[1]>`.
static bool hasIdentityMap(MemRefType type) {
  return type.getRank() > 1 ? type.getLayout().isIdentity() : type.getLayout().getAffineMap().isIdentity();
}

static bool hasStrides(MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return succeeded(type.getStridesAndOffset(strides, offset));
}

/// A type with the elements and the memory space of `like`.
static MemRefType getStridedType(BaseMemRefType like, ArrayRef<int64_t> shape, int64_t offset,
                                 ArrayRef<int64_t> strides) {
  return MemRefType::get(shape, like.getElementType(),
                         StridedLayoutAttr::get(like.getContext(), offset, strides), like.getMemorySpace());
}

/// What every view asks of its source and its result.
static LogicalResult verifyViewTypes(Operation *op) {
  auto source = cast<BaseMemRefType>(op->getOperand(0).getType());
  auto result = cast<BaseMemRefType>(op->getResult(0).getType());
  if (source.getMemorySpace() != result.getMemorySpace())
    return op->emitOpError() << "cannot change the memory space: " << source << " and " << result
                             << " differ";
  if (source.getElementType() != result.getElementType() && !isa<ViewOp>(op))
    return op->emitOpError() << "cannot change the element type: " << source << " and " << result
                             << " differ";
  for (BaseMemRefType type : {source, result})
    if (type.hasRank() && !hasStrides(cast<MemRefType>(type)))
      return op->emitOpError() << "needs a layout that has strides, got " << type;
  return success();
}

static LogicalResult emitWrongViewType(Operation *op, MemRefType expected) {
  return op->emitOpError() << "expected the result to have the type " << expected << ", got "
                           << op->getResult(0).getType();
}

static SmallVector<OpFoldResult> getValuesAsMixed(ValueRange values) {
  return {values.begin(), values.end()};
}

// memref.subview

MemRefType SubViewOp::inferResultType(MemRefType source, Numbers offsets, Numbers sizes, Numbers strides) {
  auto [newStrides, offset] = source.getStridesAndOffset();
  for (size_t dim = 0; dim < newStrides.size(); ++dim) {
    offset = addStatic(offset, multiplyStatic(offsets[dim], newStrides[dim]));
    newStrides[dim] = multiplyStatic(newStrides[dim], strides[dim]);
  }
  return getStridedType(source, sizes, offset, newStrides);
}

MemRefType SubViewOp::inferResultType(MemRefType source, Mixed offsets, Mixed sizes, Mixed strides) {
  return inferResultType(source, decomposeMixedValues(offsets).first, decomposeMixedValues(sizes).first,
                         decomposeMixedValues(strides).first);
}

MemRefType SubViewOp::inferRankReducedResultType(Numbers shape, MemRefType source, Mixed offsets, Mixed sizes,
                                                 Mixed strides) {
  MemRefType full = inferResultType(source, offsets, sizes, strides);
  std::optional<BitVector> dropped = findDroppedDims(full.getShape(), shape);
  if (!dropped)
    reportFatalError("the shape of a memref.subview must be its sizes, less some sizes of 1");
  auto [fullStrides, offset] = full.getStridesAndOffset();
  return getStridedType(source, shape, offset, dropDims(fullStrides, *dropped));
}

void SubViewOp::build(OpBuilder &, OperationState &state, MemRefType type, Value source, Mixed offsets,
                      Mixed sizes, Mixed strides) {
  state.addTypes(type ? type : inferResultType(cast<MemRefType>(source.getType()), offsets, sizes, strides));
  buildLists(state, source, offsets, sizes, strides);
}

void SubViewOp::build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                      Numbers offsets, Numbers sizes, Numbers strides) {
  auto mixed = [&](Numbers numbers) { return getAsIndexOpFoldResult(builder.getContext(), numbers); };
  build(builder, state, type, source, mixed(offsets), mixed(sizes), mixed(strides));
}

void SubViewOp::build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                      ValueRange offsets, ValueRange sizes, ValueRange strides) {
  build(builder, state, type, source, getValuesAsMixed(offsets), getValuesAsMixed(sizes),
        getValuesAsMixed(strides));
}

static MemRefType getUnreducedType(SubViewOp op) {
  return SubViewOp::inferResultType(op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(),
                                    op.getStaticStrides());
}

/// Where there are several sizes of 1, the strides of the result say which of them it keeps.
static std::optional<BitVector> findDimsDroppedByView(SubViewOp op) {
  SmallVector<int64_t> all = getUnreducedType(op).getStridesAndOffset().first;
  SmallVector<int64_t> kept = op.getType().getStridesAndOffset().first;
  if (auto dropped = findDroppedDims(op.getStaticSizes(), op.getType().getShape(),
                                     [&](size_t dim, size_t to) { return all[dim] == kept[to]; }))
    return dropped;
  return findDroppedDims(op.getStaticSizes(), op.getType().getShape(),
                         [&](size_t dim, size_t to) { return mayBeEqual(all[dim], kept[to]); });
}

BitVector SubViewOp::getDroppedDims() const {
  unsigned rank = getSourceType().getRank();
  return getType().getRank() == rank ? BitVector(rank) : *findDimsDroppedByView(*this);
}

LogicalResult SubViewOp::verify() {
  if (failed(verifyViewTypes(*this)) || failed(verifySlice(getSourceType(), getType())))
    return failure();
  MemRefType full = getUnreducedType(*this);
  if (!mayBeEqual(full.getStridesAndOffset().second, getType().getStridesAndOffset().second) ||
      !findDimsDroppedByView(*this))
    return emitOpError() << "expected the result to have the layout of " << full
                         << ", or of that type without some sizes of 1, got " << getType();
  return success();
}

Speculation::Speculatability SubViewOp::getSpeculatability() {
  // The verifier has checked the bounds if all is static, except below the start.
  bool isChecked = getNumOperands() == 1 && getSourceType().hasStaticShape() &&
                   all_of(getStaticStrides(), [](int64_t stride) { return stride >= 0; });
  return isChecked ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

// memref.reinterpret_cast

void ReinterpretCastOp::build(OpBuilder &, OperationState &state, MemRefType type, Value source,
                              OpFoldResult offset, ArrayRef<OpFoldResult> sizes,
                              ArrayRef<OpFoldResult> strides) {
  if (!type)
    type = getStridedType(cast<BaseMemRefType>(source.getType()), decomposeMixedValues(sizes).first,
                          decomposeMixedValues(offset).first[0], decomposeMixedValues(strides).first);
  state.addTypes(type);
  buildLists(state, source, offset, sizes, strides);
}

void ReinterpretCastOp::build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                              int64_t offset, ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  MLIRContext *context = builder.getContext();
  build(builder, state, type, source, getAsIndexOpFoldResult(context, offset),
        getAsIndexOpFoldResult(context, sizes), getAsIndexOpFoldResult(context, strides));
}

void ReinterpretCastOp::build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                              Value offset, ValueRange sizes, ValueRange strides) {
  build(builder, state, type, source, OpFoldResult(offset), getValuesAsMixed(sizes),
        getValuesAsMixed(strides));
}

LogicalResult ReinterpretCastOp::verify() {
  if (failed(verifyViewTypes(*this)) || failed(verifyLists(1, getType().getRank())))
    return failure();
  // The type may know less than the lists, but no more.
  auto follows = [](ArrayRef<int64_t> inType, ArrayRef<int64_t> given) {
    return all_of(seq(given.size()),
                  [&](size_t i) { return ShapedType::isDynamic(inType[i]) || inType[i] == given[i]; });
  };
  auto [strides, offset] = getType().getStridesAndOffset();
  if (!follows(getType().getShape(), getStaticSizes()) || !follows(offset, getStaticOffsets()) ||
      !follows(strides, getStaticStrides()))
    return emitWrongViewType(
        *this, getStridedType(getType(), getStaticSizes(), getStaticOffsets()[0], getStaticStrides()));
  return success();
}

// memref.view

LogicalResult ViewOp::verify() {
  MemRefType source = getSource().getType();
  if (source.getRank() != 1 || !source.getElementType().isSignlessInteger(8))
    return emitOpError() << "needs a source of rank 1 that holds i8, got " << source;
  for (MemRefType type : {source, getType()})
    if (!hasIdentityMap(type))
      return emitOpError() << "needs the identity layout, got " << type;
  if (getSizes().size() != getType().getNumDynamicDims())
    return emitOpError() << "expected a size operand for each of the " << getType().getNumDynamicDims()
                         << " dynamic dimensions, got " << getSizes().size();
  return verifyViewTypes(*this);
}

// memref.collapse_shape and memref.expand_shape

Speculation::Speculatability ReassociativeReshapeOp::getSpeculatability() {
  bool cannotFail = isa<ExpandShapeOp>(*this)
                        ? getResultType().hasStaticShape()
                        : CollapseShapeOp::isGuaranteedCollapsible(getSrcType(), getReassociationIndices());
  return cannotFail ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

/// The stride of each group: that of its last dimension that has more than one element. Nothing if the
/// elements of a group are not evenly spaced or, if `mustKnow`, might not be.
static std::optional<SmallVector<int64_t>>
getCollapsedStrides(MemRefType type, ArrayRef<ReassociationIndices> reassociation, bool mustKnow) {
  SmallVector<int64_t> strides = type.getStridesAndOffset().first, collapsed;
  for (ArrayRef<int64_t> group : reassociation) {
    ArrayRef<int64_t> trimmed = group;
    while (trimmed.size() > 1 && type.getDimSize(trimmed.back()) == 1)
      trimmed = trimmed.drop_back();
    // A dynamic size may turn out to be 1 too.
    bool isKnown = trimmed.size() == 1 || type.isStaticDim(trimmed.back());
    int64_t expected = isKnown ? strides[trimmed.back()] : ShapedType::kDynamic;
    collapsed.push_back(expected);
    for (int64_t dim : reverse(group.drop_front())) {
      expected = multiplyStatic(expected, type.getDimSize(dim));
      if (mustKnow && (ShapedType::isDynamic(expected) || ShapedType::isDynamic(strides[dim - 1])))
        return std::nullopt;
      if (type.getDimSize(dim - 1) != 1 && !mayBeEqual(expected, strides[dim - 1]))
        return std::nullopt;
    }
  }
  return collapsed;
}

bool CollapseShapeOp::isGuaranteedCollapsible(MemRefType type, ArrayRef<ReassociationIndices> reassociation) {
  return hasIdentityMap(type) ||
         (hasStrides(type) && getCollapsedStrides(type, reassociation, /*mustKnow=*/true));
}

MemRefType CollapseShapeOp::computeCollapsedType(MemRefType type,
                                                 ArrayRef<ReassociationIndices> reassociation) {
  std::optional<SmallVector<int64_t>> shape = getCollapsedShape(type.getShape(), reassociation);
  if (!shape || !hasStrides(type))
    return {};
  if (hasIdentityMap(type))
    return MemRefType::get(*shape, type.getElementType(), Attribute(), type.getMemorySpace());
  auto strides = getCollapsedStrides(type, reassociation, /*mustKnow=*/false);
  return strides ? getStridedType(type, *shape, type.getStridesAndOffset().second, *strides) : MemRefType();
}

void CollapseShapeOp::build(OpBuilder &builder, OperationState &state, Value src,
                            ArrayRef<ReassociationIndices> reassociation) {
  MemRefType type = computeCollapsedType(cast<MemRefType>(src.getType()), reassociation);
  if (!type)
    reportFatalError("memref.collapse_shape cannot merge these dimensions");
  build(builder, state, type, src, reassociation);
}

void CollapseShapeOp::build(OpBuilder &builder, OperationState &state, Type type, Value src,
                            ArrayRef<ReassociationIndices> reassociation) {
  buildFields(builder, state, type, src, getReassociationIndicesAttribute(builder, reassociation));
}

LogicalResult CollapseShapeOp::verify() {
  if (failed(verifyReassociation(*this, getReassociation(), getSrcType(), getType())) ||
      failed(verifyViewTypes(*this)))
    return failure();
  MemRefType expected = computeCollapsedType(getSrcType(), getReassociationIndices());
  if (!expected)
    return emitOpError() << "cannot merge dimensions of " << getSrcType()
                         << " whose elements are not evenly spaced";
  return expected == getType() ? success() : emitWrongViewType(*this, expected);
}

FailureOr<MemRefType> ExpandShapeOp::computeExpandedType(MemRefType type, ArrayRef<int64_t> shape,
                                                         ArrayRef<ReassociationIndices> reassociation) {
  if (hasIdentityMap(type))
    return MemRefType::get(shape, type.getElementType(), Attribute(), type.getMemorySpace());
  if (!hasStrides(type))
    return failure();
  auto [strides, offset] = type.getStridesAndOffset();
  SmallVector<int64_t> expanded(shape.size(), 1);
  for (auto [group, stride] : zip(reassociation, strides)) {
    for (int64_t dim : reverse(group)) {
      expanded[dim] = stride;
      stride = multiplyStatic(stride, shape[dim]);
    }
  }
  return getStridedType(type, shape, offset, expanded);
}

void ExpandShapeOp::build(OpBuilder &builder, OperationState &state, Type type, Value src,
                          ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape) {
  auto [staticSizes, dynamicSizes] = decomposeMixedValues(outputShape);
  if (outputShape.empty()) {
    staticSizes = to_vector(cast<MemRefType>(type).getShape());
    for (auto [dim, group] : enumerate(reassociation)) {
      SmallVector<int64_t> sizes(ArrayRef<int64_t>(staticSizes).slice(group.front(), group.size()));
      if (ShapedType::isStaticShape(sizes))
        continue;
      if (!isDeterminedByCount(sizes))
        reportFatalError("the types do not determine the output shape of this memref.expand_shape; pass one");
      minir::erase(sizes, ShapedType::kDynamic);
      Location loc = state.location;
      Value total = builder.createOrFold<DimOp>(loc, src, int64_t(dim));
      Value divisor = builder.create<arith::ConstantIndexOp>(loc, ShapedType::getNumElements(sizes));
      dynamicSizes.push_back(builder.createOrFold<arith::DivSIOp>(loc, total, divisor));
    }
  }
  buildFields(builder, state, type, src, getReassociationIndicesAttribute(builder, reassociation),
              dynamicSizes, staticSizes);
}

void ExpandShapeOp::build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Value src,
                          ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape) {
  FailureOr<MemRefType> type = computeExpandedType(cast<MemRefType>(src.getType()), shape, reassociation);
  if (failed(type))
    reportFatalError("memref.expand_shape needs a layout that has strides");
  build(builder, state, *type, src, reassociation, outputShape);
}

LogicalResult ExpandShapeOp::verify() {
  if (failed(verifyReassociation(*this, getReassociation(), getType(), getSrcType())) ||
      failed(verifyViewTypes(*this)) ||
      failed(verifyListOfOperandsOrIntegers(*this, "output_shape", getType().getRank(),
                                            getStaticOutputShape(), getOutputShape())))
    return failure();
  for (auto [dim, inType, given] : enumerate(getType().getShape(), getStaticOutputShape()))
    if (ShapedType::isStatic(inType) && inType != given)
      return emitOpError() << "needs the size " << inType << " in dimension " << dim
                           << " of its output_shape";
  MemRefType expected = *computeExpandedType(getSrcType(), getType().getShape(), getReassociationIndices());
  return expected == getType() ? success() : emitWrongViewType(*this, expected);
}

// memref.transpose

static MemRefType getTransposedType(MemRefType type, AffineMap permutation) {
  auto [strides, offset] = type.getStridesAndOffset();
  return getStridedType(type, applyPermutationMap(permutation, type.getShape()), offset,
                        applyPermutationMap<int64_t>(permutation, strides));
}

void TransposeOp::build(OpBuilder &builder, OperationState &state, Value in, AffineMapAttr permutation) {
  buildFields(builder, state, getTransposedType(cast<MemRefType>(in.getType()), permutation.getValue()), in,
              permutation);
}

// transpose ::= operand map attr-dict `:` type `to` type

ParseResult TransposeOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand in;
  AffineMap permutation;
  Type from, to;
  if (parser.parseOperand(in) || parser.parseAffineMap(permutation) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(from) ||
      parser.parseKeywordType("to", to))
    return failure();
  state.addAttribute("permutation", AffineMapAttr::get(permutation));
  state.addTypes(to);
  return parser.resolveOperand(in, from, state.operands);
}

void TransposeOp::print(OpAsmPrinter &p) {
  p << ' ' << getIn() << ' ' << getPermutation();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getIn().getType() << " to " << getType();
}

LogicalResult TransposeOp::verify() {
  MemRefType source = getIn().getType();
  if (!getPermutation().isPermutation() || getPermutation().getNumDims() != source.getRank())
    return emitOpError() << "needs a permutation of the " << source.getRank() << " dimensions of its source";
  if (failed(verifyViewTypes(*this)))
    return failure();
  MemRefType expected = getTransposedType(source, getPermutation());
  if (expected.getShape() != getType().getShape() ||
      expected.getStridesAndOffset() != getType().getStridesAndOffset())
    return emitWrongViewType(*this, expected);
  return success();
}

// memref.reshape and memref.assume_alignment

LogicalResult ReshapeOp::verify() {
  MemRefType shape = getShape().getType();
  if (shape.getRank() != 1 || !shape.getElementType().isSignlessIntOrIndex())
    return emitOpError() << "the shape must be a memref of rank 1 of signless integers or indices, but is "
                         << shape;
  for (BaseMemRefType type : {getSource().getType(), getType()})
    if (type.hasRank() && !hasIdentityMap(cast<MemRefType>(type)))
      return emitOpError() << "needs the identity layout, got " << type;
  if (getType().hasRank() && shape.getDimSize(0) != getType().getRank())
    return emitOpError() << "a result of rank " << getType().getRank()
                         << " needs a shape of that static length, got " << shape;
  return verifyViewTypes(*this);
}

bool AssumeAlignmentOp::Bytes::classof(Attribute attr) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  return integer && integer.getType().isSignlessInteger(32) && isPowerOf2_64(integer.getInt());
}

// memref.extract_strided_metadata

static SmallVector<Type> getMetadataTypes(MemRefType source) {
  SmallVector<Type> types(2 + 2 * source.getRank(), IndexType::get(source.getContext()));
  types[0] = MemRefType::get({}, source.getElementType(), Attribute(), source.getMemorySpace());
  return types;
}

void ExtractStridedMetadataOp::build(OpBuilder &builder, OperationState &state, Value source) {
  buildFields(builder, state, getMetadataTypes(cast<MemRefType>(source.getType())), source);
}

// extract_strided_metadata ::= operand `:` type `->` types attr-dict

ParseResult ExtractStridedMetadataOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand source;
  Type type;
  return failure(parser.parseOperand(source) || parser.parseColonType(type) ||
                 parser.resolveOperand(source, type, state.operands) || parser.parseArrow() ||
                 parser.parseTypeList(state.types) || parser.parseOptionalAttrDict(state.attributes));
}

void ExtractStridedMetadataOp::print(OpAsmPrinter &p) {
  p << ' ' << getSource() << " : " << getSource().getType() << " -> " << getResultTypes();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

void ExtractStridedMetadataOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getBaseBuffer(), "base_buffer");
  setName(getOffset(), "offset");
  if (!getSizes().empty()) {
    setName(getSizes()[0], "sizes");
    setName(getStrides()[0], "strides");
  }
}

LogicalResult ExtractStridedMetadataOp::verify() {
  SmallVector<Type> expected = getMetadataTypes(getSource().getType());
  if (!minir::equal(expected, getResultTypes()))
    return emitOpError() << "expected as results a " << expected[0] << ", an offset, and "
                         << getSource().getType().getRank() << " sizes and strides";
  return verifyViewTypes(*this);
}

} // namespace minir::memref
