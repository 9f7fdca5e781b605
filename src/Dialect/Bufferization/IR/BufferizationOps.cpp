// The ops of the bufferization dialect.
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/Utils/RegionSyntax.h"
#include "minir/IR/PatternMatch.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::bufferization {

BufferizationDialect::BufferizationDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<BufferizationDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<memref::MemRefDialect, tensor::TensorDialect>();
  addOperations<AllocTensorOp, DeallocTensorOp, ToTensorOp, ToBufferOp, MaterializeInDestinationOp,
                CloneOp>();
  setLacking("dealloc");
}

/// Checks that the two could have the same elements in the same shape.
static LogicalResult verifySameContents(Operation *op, ShapedType from, ShapedType to) {
  if (from.getElementType() != to.getElementType() || failed(verifyCompatibleShape(from, to)))
    return op->emitOpError() << "needs " << from << " and " << to << " to have one shape and element type";
  return success();
}

// bufferization.alloc_tensor

// alloc_tensor ::= `(` sizes `)` (`copy` `(` operand `)`)? (`size_hint` `=` operand)? attr-dict `:` type

ParseResult AllocTensorOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 4> sizes, copy, hint;
  TensorType type;
  if (parser.parseOperandList(sizes, AsmParser::Delimiter::Paren) ||
      (succeeded(parser.parseOptionalKeyword("copy")) &&
       parser.parseOperandList(copy, 1, AsmParser::Delimiter::Paren)) ||
      (succeeded(parser.parseOptionalKeyword("size_hint")) &&
       (parser.parseEqual() || parser.parseOperand(hint.emplace_back()))) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  state.addTypes(type);
  setOperandSegments(state, {sizes.size(), copy.size(), hint.size()});
  Type index = parser.getBuilder().getIndexType();
  return failure(parser.resolveOperands(sizes, index, state.operands) ||
                 parser.resolveOperands(copy, type, state.operands) ||
                 parser.resolveOperands(hint, index, state.operands));
}

void AllocTensorOp::print(OpAsmPrinter &p) {
  p << '(' << getDynamicSizes() << ')';
  if (getCopy())
    p << " copy(" << getCopy() << ')';
  if (getSizeHint())
    p << " size_hint=" << getSizeHint();
  p.printOptionalAttrDict(getOperation()->getAttrs(), {"operandSegmentSizes"});
  p << " : " << getType();
}

LogicalResult AllocTensorOp::verify() {
  if (getCopy() && (!getDynamicSizes().empty() || getCopy().getType() != getType()))
    return emitOpError("takes its sizes and its type from the tensor that it copies");
  if (!getCopy() && getDynamicSizes().size() != getType().getNumDynamicDims())
    return emitOpError() << "expected a size operand for each of the " << getType().getNumDynamicDims()
                         << " dynamic dimensions, got " << getDynamicSizes().size();
  return success();
}

/// alloc_tensor(%c4) : tensor<?xf32> -> cast(alloc_tensor() : tensor<4xf32>).
static LogicalResult inlineConstantTensorSizes(AllocTensorOp op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> sizes;
  if (!op.getCopy())
    sizes = getMixedValues(op.getType().getShape(), op.getDynamicSizes(), rewriter);
  if (failed(foldDynamicOffsetSizeList(sizes)))
    return rewriter.notifyMatchFailure(op, "no size operand is a valid constant");
  auto [shape, dynamicSizes] = decomposeMixedValues(sizes);
  Value allocated = rewriter.create<AllocTensorOp>(op.getLoc(), op.getType().clone(shape), dynamicSizes,
                                                   Value(), Value(op.getSizeHint()), op.getMemorySpaceAttr());
  rewriter.replaceOpWithNewOp<tensor::CastOp>(op, op.getType(), allocated);
  return success();
}

static LogicalResult readDimOfAllocatedTensor(tensor::DimOp op, PatternRewriter &rewriter) {
  auto alloc = op.getSource().getDefiningOp<AllocTensorOp>();
  int64_t dim = op.getConstantIndex().value_or(-1);
  if (!alloc || dim < 0 || dim >= alloc.getType().getRank() || alloc.getType().isStaticDim(dim))
    return rewriter.notifyMatchFailure(op, "it is not a dynamic size of a bufferization.alloc_tensor");
  if (alloc.getCopy())
    rewriter.replaceOpWithNewOp<tensor::DimOp>(op, alloc.getCopy(), op.getIndex());
  else
    rewriter.replaceOp(op, alloc.getDynamicSizes()[alloc.getType().getDynamicDimIndex(dim)]);
  return success();
}

void AllocTensorOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineConstantTensorSizes, "InlineConstantTensorSizes")
      .add(readDimOfAllocatedTensor, "ReadDimOfAllocatedTensor");
}

// bufferization.to_tensor and bufferization.to_buffer

LogicalResult ToTensorOp::verify() { return verifySameContents(*this, getBuffer().getType(), getType()); }
LogicalResult ToBufferOp::verify() { return verifySameContents(*this, getTensor().getType(), getType()); }

void ToTensorOp::getEffects(memref::Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getBuffer());
  if (freesBuffer())
    effects.emplace_back(MemoryEffects::Free::get(), getBuffer());
}

Value ToBufferOp::getSameBuffer() const {
  constexpr int kMaxCasts = 16;
  Value tensor = getTensor();
  for (int count = 0; count < kMaxCasts && tensor.getDefiningOp<tensor::CastOp>(); ++count)
    tensor = tensor.getDefiningOp<tensor::CastOp>().getSource();
  auto inner = tensor.getDefiningOp<ToTensorOp>();
  bool isSame = inner && !inner.freesBuffer() && inner.getBuffer().getType() == getBuffer().getType();
  return isSame ? Value(inner.getBuffer()) : Value();
}

/// Two buffers that may be written must not be merged into one.
void ToBufferOp::getEffects(memref::Effects &effects) {
  if (!getReadOnly() && !getSameBuffer())
    effects.emplace_back(MemoryEffects::Allocate::get(), getBuffer());
}

/// Only right after the to_buffer, since any op between them might write to the buffer.
OpFoldResult ToTensorOp::fold(FoldAdaptor) {
  auto inner = getBuffer().getDefiningOp<ToBufferOp>();
  bool undoes = inner && inner->getNextNode() == getOperation() && inner.getTensor().getType() == getType();
  return undoes && !inner.getSameBuffer() ? inner.getTensor() : Value();
}

OpFoldResult ToBufferOp::fold(FoldAdaptor) { return getSameBuffer(); }

/// The size of what `Conversion` makes is that of its operand, which `OtherDimOp` measures.
template <class DimOp, class Conversion, class OtherDimOp>
static LogicalResult readDimBeforeConversion(DimOp op, PatternRewriter &rewriter) {
  auto conversion = op.getSource().template getDefiningOp<Conversion>();
  if (!conversion)
    return rewriter.notifyMatchFailure(op, "the source does not come from the other side");
  rewriter.replaceOpWithNewOp<OtherDimOp>(op, conversion.getOperand(), op.getIndex());
  return success();
}

void ToTensorOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(readDimBeforeConversion<tensor::DimOp, ToTensorOp, memref::DimOp>, "ReadDimOfBuffer");
}

void ToBufferOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(readDimBeforeConversion<memref::DimOp, ToBufferOp, tensor::DimOp>, "ReadDimOfTensor");
}

// bufferization.materialize_in_destination and bufferization.clone

void MaterializeInDestinationOp::build(OpBuilder &builder, OperationState &state, Value source, Value dest) {
  if (isa<TensorType>(dest.getType()))
    state.addTypes(dest.getType());
  buildFields(builder, state, source, dest);
}

Value MaterializeInDestinationOp::getDestBuffer() const {
  if (isa<BaseMemRefType>(getDest().getType()))
    return getDest();
  auto toTensor = getDest().getDefiningOp<ToTensorOp>();
  return toTensor && toTensor.getWritable() ? Value(toTensor.getBuffer()) : Value();
}

void MaterializeInDestinationOp::getEffects(memref::Effects &effects) {
  if (Value buffer = getDestBuffer())
    effects.emplace_back(MemoryEffects::Write::get(), buffer);
}

LogicalResult MaterializeInDestinationOp::verify() {
  bool isMemory = isa<BaseMemRefType>(getDest().getType());
  if (!isMemory && !isa<TensorType>(getDest().getType()))
    return emitOpError("needs a tensor or a memref as its destination");
  if (getWritable() != isMemory || (getRestrict() && !isMemory))
    return emitOpError(
        "must be 'writable' if its destination is a memref, and else neither that nor 'restrict'");
  return verifySameContents(*this, getSource().getType(), getDest().getType());
}

void CloneOp::getEffects(memref::Effects &effects) {
  effects.emplace_back(MemoryEffects::Read::get(), getInput());
  effects.emplace_back(MemoryEffects::Write::get(), getOutput());
  effects.emplace_back(MemoryEffects::Allocate::get(), getOutput());
}

LogicalResult CloneOp::verify() { return verifySameContents(*this, getInput().getType(), getType()); }

OpFoldResult CloneOp::fold(FoldAdaptor) {
  auto castOp = getInput().getDefiningOp<memref::CastOp>();
  if (!castOp || failed(verifyCompatibleShape(castOp.getSource().getType(), getType())))
    return {};
  return succeeded(memref::foldMemRefCast(*this)) ? getOutput() : Value();
}

} // namespace minir::bufferization
