// What the toy ops check, how they simplify, and how they are inlined.
#include "toy/Dialect.h"

#include "minir/IR/OpImplementation.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"

#include <cstdio>

namespace toy {
namespace {

struct ToyInliner final : AlwaysInlinable {
  using AlwaysInlinable::AlwaysInlinable;
  using AlwaysInlinable::handleTerminator;

  /// A function may return a tensor whose shape is known where its signature says that it is not.
  void handleTerminator(Operation *terminator, ValueRange results) const override {
    OpBuilder builder(terminator);
    for (auto [result, value] : zip(results, terminator->getOperands()))
      result.replaceAllUsesWith(builder.createOrFold<CastOp>(terminator->getLoc(), result.getType(), value));
  }

  Operation *materializeCallConversion(OpBuilder &builder, Value input, Type type,
                                       Location loc) const override {
    return builder.create<CastOp>(loc, type, input);
  }
};

/// Whether the types are equal, or may turn out to be.
bool mayBeEqual(Type a, Type b) { return a == b || isa<UnrankedTensorType>(a) || isa<UnrankedTensorType>(b); }

LogicalResult checkShapes(Operation *op, Type a, Type b) {
  return mayBeEqual(a, b) ? success() : op->emitOpError() << "has a shape mismatch: " << a << " and " << b;
}

Type getTransposed(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  return ranked ? ranked.clone(to_vector(reverse(ranked.getShape()))) : type;
}

/// transpose(transpose(x)) -> x.
LogicalResult cancelTransposes(TransposeOp op, PatternRewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  if (!inner)
    return rewriter.notifyMatchFailure(op, "the input is not a transpose");
  if (inner.getInput().getType() != op.getType())
    return rewriter.notifyMatchFailure(op, "the result's shape is yet to be inferred");
  rewriter.replaceOp(op, inner.getInput());
  return success();
}

/// reshape(reshape(x)) -> reshape(x).
LogicalResult mergeReshapes(ReshapeOp op, PatternRewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<ReshapeOp>();
  if (!inner || cast<ShapedType>(inner.getType()).getRank() == 0)
    return rewriter.notifyMatchFailure(op, "the input is not a reshape to some dimensions");
  rewriter.replaceOpWithNewOp<ReshapeOp>(op, op.getType(), inner.getInput());
  return success();
}

} // namespace

ToyDialect::ToyDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
  addOperations<AddOp, CastOp, ConstantOp, FuncOp, GenericCallOp, MulOp, PrintOp, ReshapeOp, ReturnOp,
                TransposeOp>();
  addInterfaces<ToyInliner>();
}

Operation *ToyDialect::materializeConstant(OpBuilder &builder, Attribute value, Type, Location loc) {
  return builder.create<ConstantOp>(loc, value);
}

bool ToyTensor::classof(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && tensor.getElementType().isF64() &&
         (!tensor.hasRank() || (tensor.tryGetNumElements() && !cast<RankedTensorType>(type).getEncoding()));
}

bool ToyTensorOrBuffer::classof(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer ? buffer.getElementType().isF64() && buffer.getLayout().isIdentity()
                : ToyTensor::classof(type);
}

ParseResult BinaryOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 2> operands;
  Type type;
  if (parser.parseOperandList(operands, 2) || parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  auto signature = dyn_cast<FunctionType>(type);
  if (!signature)
    signature = parser.getBuilder().getFunctionType({type, type}, type);
  state.addTypes(signature.getResults());
  return parser.resolveOperands(operands, signature.getInputs(), parser.getNameLoc(), state.operands);
}

void BinaryOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getAttrs());
  p << " : ";
  if (getLhs().getType() == getType() && getRhs().getType() == getType())
    p << getType();
  else
    p.printFunctionalType(getOperation());
}

LogicalResult BinaryOp::verify() {
  Type lhs = getLhs().getType(), rhs = getRhs().getType();
  return failure(failed(checkShapes(*this, lhs, rhs)) || failed(checkShapes(*this, lhs, getType())));
}

LogicalResult TransposeOp::verify() {
  return checkShapes(*this, getTransposed(getInput().getType()), getType());
}

void TransposeOp::inferShapes() { getResult().setType(getTransposed(getInput().getType())); }

void TransposeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(cancelTransposes, "CancelTransposes");
}

LogicalResult ReshapeOp::verify() {
  auto from = cast<ShapedType>(getInput().getType()), to = cast<ShapedType>(getType());
  if (!to.hasRank())
    return emitOpError("must state the shape of its result");
  if (from.getRank() != 0 && from.getNumElements() != to.getNumElements())
    return emitOpError() << "has a shape mismatch: the " << from.getNumElements() << " elements of " << from
                         << " do not make a " << to;
  return success();
}

OpFoldResult ReshapeOp::fold(FoldAdaptor adaptor) {
  auto type = cast<ShapedType>(getType());
  if (getInput().getType() == type)
    return getInput();
  auto elements = dyn_cast<DenseElementsAttr>(adaptor.getInput());
  if (!elements)
    return nullptr;
  return elements.isSplat() ? elements.resizeSplat(type) : elements.reshape(type);
}

void ReshapeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeReshapes, "MergeReshapes");
}

LogicalResult CastOp::verify() { return checkShapes(*this, getInput().getType(), getType()); }

LogicalResult ReturnOp::verify() {
  ArrayRef<Type> expected = cast<FuncOp>(getOperation()->getParentOp()).getResultTypes();
  if (expected.size() != getNumOperands())
    return emitOpError() << "returns " << getNumOperands() << " values, but its function " << expected.size();
  return getInput() ? checkShapes(*this, getInput().getType(), expected.front()) : success();
}

LogicalResult GenericCallOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  auto callee = symbolTables.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError() << "calls " << getCalleeAttr() << ", which is not a toy.func";
  if (callee.getNumArguments() != getNumOperands() || callee.getNumResults() != getNumResults())
    return emitOpError() << "does not fit its callee, whose type is " << callee.getFunctionType();
  return success();
}

/// A line for each row, and one more where a higher dimension ends, as in MLIR's tutorial.
LogicalResult PrintOp::interpret(Interpreter &interpreter) {
  const Array &array = interpreter.getArray(getInput());
  constexpr int64_t kMaxElements = 10'000'000; // A splat can be of any size.
  if (array.size() > kMaxElements)
    return interpreter.fail(RunOutcome::OverLimit) << "prints at most " << kMaxElements << " elements";
  SmallVector<int64_t> indices(array.getRank(), 0);
  for (int64_t position = 0; position < array.size() && succeeded(interpreter.spend(1)); ++position) {
    char text[400]; // The greatest double has 309 digits.
    std::snprintf(text, sizeof(text), "%f ", array.load(position).toDouble(Float64Type::get(getContext())));
    interpreter.getOutput() << text;
    bool isLast = !advanceIndices(indices, array.getShape());
    for (int64_t dim = array.getRank() - 1; dim > 0 && indices[dim] == 0; --dim)
      interpreter.getOutput() << '\n';
    if (isLast && array.getRank() < 2)
      interpreter.getOutput() << '\n';
  }
  return interpreter.status();
}

} // namespace toy
