// affine.apply, affine.min and affine.max: syntax, verifier, folds, patterns and builders.
#include "Dialect/Affine/AffineDetail.h"
#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/SetVector.h"

namespace minir::affine {

AffineDialect::AffineDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<AffineDialect>()) {
  addInterfaces<AffineInlining>();
  context->loadDialect<arith::ArithDialect>();
  addOperations<AffineApplyOp, AffineMinOp, AffineMaxOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp,
                AffineLoadOp, AffineStoreOp, AffineYieldOp, AffineForOp, AffineIfOp, AffineParallelOp>();
  setLacking("dma_start dma_wait prefetch vector_load vector_store");
}

Operation *AffineDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

// op ::= map `(` dimensions `)` (`[` symbols `]`)? attr-dict

ParseResult parseMapOperands(OpAsmParser &parser, AffineMap map, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands;
  if (parser.parseOperandList(operands, AsmParser::Delimiter::Paren))
    return failure();
  size_t numDims = operands.size();
  if (parser.parseOperandList(operands, AsmParser::Delimiter::OptionalSquare))
    return failure();
  if (numDims != map.getNumDims() || operands.size() != map.getNumInputs())
    return parser.emitError(parser.getNameLoc())
           << "the map takes " << map.getNumDims() << " dimensions and " << map.getNumSymbols()
           << " symbols, but is given " << numDims << " and " << operands.size() - numDims;
  return parser.resolveOperands(operands, parser.getBuilder().getIndexType(), state.operands);
}

void printMapOperands(OpAsmPrinter &p, AffineMap map, ValueRange operands) {
  p << '(' << operands.take_front(map.getNumDims()) << ')';
  if (map.getNumSymbols() != 0)
    p << '[' << operands.drop_front(map.getNumDims()) << ']';
}

ParseResult AffineMapOp::parse(OpAsmParser &parser, OperationState &state) {
  AffineMapAttr map;
  state.addTypes(parser.getBuilder().getIndexType());
  return failure(parser.parseAttribute(map, "map", state.attributes) ||
                 parseMapOperands(parser, map.getValue(), state) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void AffineMapOp::print(OpAsmPrinter &p) {
  p << ' ' << getMapAttr();
  printMapOperands(p, getMap(), getOperands());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

bool AffineMapOp::mayFail() { return mayFailToEvaluate(getMap(), getMapOperands()); }

LogicalResult AffineMapOp::verify() {
  AffineMap map = getMap();
  if (getNumOperands() != map.getNumInputs())
    return emitOpError() << "has " << getNumOperands() << " operands for the map's " << map.getNumInputs()
                         << " dimensions and symbols";
  if (isa<AffineApplyOp>(*this) && map.getNumResults() != 1)
    return emitOpError("map must have exactly one result");
  if (map.getNumResults() == 0)
    return emitOpError("map must have at least one result");
  // Outside affine loops the operands may be any indices, so only this much is asked of them.
  for (Value symbol : getSymbolOperands())
    if (isa<AffineApplyOp>(*this) && isValidDim(symbol) && !isValidSymbol(symbol))
      return emitOpError("uses as a symbol a value that changes with an affine loop");
  return success();
}

// Folding.

/// What an op with this map gives, if that is a constant or an operand. With several results it gives the
/// least or, if `takesMax`, the greatest.
static OpFoldResult evaluateTrivialMap(AffineMap map, ValueRange operands, bool takesMax) {
  if (map.isConstant()) {
    SmallVector<int64_t> values = map.getConstantResults();
    return Builder(map.getContext()).getIndexAttr(takesMax ? *max_element(values) : *min_element(values));
  }
  if (map.getNumResults() != 1)
    return {};
  if (auto dim = dyn_cast<AffineDimExpr>(map.getResult(0)))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(map.getResult(0)))
    return operands[map.getNumDims() + symbol.getPosition()];
  return {};
}

OpFoldResult AffineMapOp::fold(FoldAdaptor adaptor) {
  AffineMap folded = getMap().partialConstantFold(adaptor.getMapOperands());
  if (OpFoldResult result = evaluateTrivialMap(folded, getOperands(), isa<AffineMaxOp>(*this)))
    return dyn_cast<Value>(result) == getResult() ? nullptr : result;
  if (folded == getMap())
    return {};
  setMap(folded);
  return getResult();
}

// Patterns.

template <class OpT> static LogicalResult simplifyMapAndOperands(OpT op, PatternRewriter &rewriter) {
  AffineMap map = op.getMap();
  SmallVector<Value> operands(op.getMapOperands());
  fullyComposeAffineMapAndOperands(&map, &operands);
  SetVector<AffineExpr> distinct(map.getResults().begin(), map.getResults().end());
  map = AffineMap::get(map.getNumDims(), map.getNumSymbols(), distinct.getArrayRef(), op.getContext());

  if (is_contained(operands, Value(op)))
    return rewriter.notifyMatchFailure(op, "the op depends on its own result");
  if (map.getNumResults() == 1 && !isa<AffineApplyOp>(op))
    rewriter.replaceOpWithNewOp<AffineApplyOp>(op, map, operands); // NOLINT(bugprone-branch-clone)
  else if (map != op.getMap() || !minir::equal(operands, op.getMapOperands()))
    rewriter.replaceOpWithNewOp<OpT>(op, map, operands);
  else
    return rewriter.notifyMatchFailure(op, "the map and operands are as simple as they get");
  return success();
}

void AffineApplyOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(simplifyMapAndOperands<AffineApplyOp>, "SimplifyAffineApply");
}
void AffineMinOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(simplifyMapAndOperands<AffineMinOp>, "SimplifyAffineMin");
}
void AffineMaxOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(simplifyMapAndOperands<AffineMaxOp>, "SimplifyAffineMax");
}

// Builders.

/// Moves the constants among `operands` into `map`, and composes it with the producers of the rest.
static SmallVector<Value> composeMixedOperands(AffineMap &map, ArrayRef<OpFoldResult> operands) {
  if (operands.size() != map.getNumInputs())
    reportFatalError("an affine map needs one operand for each dimension and symbol");
  Builder builder(map.getContext());
  SmallVector<Value> values;
  SmallVector<AffineExpr> replacements;
  unsigned numDims = 0, numSymbols = 0;
  for (auto [position, operand] : enumerate(operands)) {
    if (auto constant = dyn_cast<Attribute>(operand)) {
      replacements.push_back(builder.getAffineConstantExpr(cast<IntegerAttr>(constant).getInt()));
      continue;
    }
    values.push_back(cast<Value>(operand));
    replacements.push_back(position < map.getNumDims() ? builder.getAffineDimExpr(numDims++)
                                                       : builder.getAffineSymbolExpr(numSymbols++));
  }
  ArrayRef<AffineExpr> all = replacements;
  map = map.replaceDimsAndSymbols(all.take_front(map.getNumDims()), all.drop_front(map.getNumDims()), numDims,
                                  numSymbols);
  fullyComposeAffineMapAndOperands(&map, &values);
  return values;
}

template <class OpT>
static OpFoldResult makeComposedFolded(OpBuilder &builder, Location loc, AffineMap map,
                                       ArrayRef<OpFoldResult> operands) {
  SmallVector<Value> values = composeMixedOperands(map, operands);
  OpFoldResult trivial = evaluateTrivialMap(map, values, std::is_same_v<OpT, AffineMaxOp>);
  return trivial ? trivial : builder.create<OpT>(loc, map, values).getResult();
}

static AffineMap inferMap(AffineExpr expr) {
  return AffineMap::inferFromExprList({ArrayRef<AffineExpr>(expr)}, expr.getContext()).front();
}

AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                      ArrayRef<OpFoldResult> operands) {
  SmallVector<Value> values = composeMixedOperands(map, operands);
  return builder.create<AffineApplyOp>(loc, map, values);
}
AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                      ArrayRef<OpFoldResult> operands) {
  return makeComposedAffineApply(builder, loc, inferMap(expr), operands);
}
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                           ArrayRef<OpFoldResult> operands) {
  return makeComposedFolded<AffineApplyOp>(builder, loc, map, operands);
}
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                           ArrayRef<OpFoldResult> operands) {
  return makeComposedFolded<AffineApplyOp>(builder, loc, inferMap(expr), operands);
}
OpFoldResult makeComposedFoldedAffineMin(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands) {
  return makeComposedFolded<AffineMinOp>(builder, loc, map, operands);
}
OpFoldResult makeComposedFoldedAffineMax(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands) {
  return makeComposedFolded<AffineMaxOp>(builder, loc, map, operands);
}

} // namespace minir::affine
