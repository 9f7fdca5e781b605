// Folds and canonicalizations of the structured ops. Those that start from linalg.fill are in
// FillPatterns.cpp.
//
// The fusion pass tries the patterns for all structured ops on every visit, so each starts with a cheap
// refusal.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Utils/IndexingUtils.h"
#include "minir/IR/PatternMatch.h"

namespace minir::linalg {

/// Map, reduce, transpose and broadcast insist that their operands are static in the same loops.
static bool needsEqualShapes(LinalgOp op) { return !isa<GenericOp, NamedOp>(op.getOperation()); }

// Folds

/// Looks through the casts of ranked memrefs.
LogicalResult LinalgOp::fold(minir::detail::AdaptorBase<ArrayRef<Attribute>>,
                             SmallVectorImpl<OpFoldResult> &) {
  if (getNumResults() > 0 || needsEqualShapes(*this))
    return failure();
  auto getUncast = [](OpOperand &operand) {
    auto castOp = operand.get().getDefiningOp<memref::CastOp>();
    return castOp && isa<MemRefType>(castOp.getOperand().getType()) ? castOp.getOperand() : operand.get();
  };
  auto getUncastShape = [&](OpOperand &operand) {
    auto type = dyn_cast<MemRefType>(getUncast(operand).getType());
    return type ? type.getShape() : getShape(&operand);
  };
  MutableArrayRef<OpOperand> operands = getOperation()->getOpOperands();
  if (all_of(operands, [&](OpOperand &operand) { return operand.is(getUncast(operand)); }) ||
      failed(checkStaticSizes(*this, getUncastShape, /*report=*/false)))
    return failure();
  for (OpOperand &operand : operands)
    operand.set(getUncast(operand));
  return success();
}

OpFoldResult IndexOp::fold(FoldAdaptor) {
  // While a builder fills a body, the op around it does not exist yet.
  auto parent = dyn_cast_or_null<LinalgOp>(getOperation()->getParentOp());
  if (parent && parent.getStaticLoopRanges()[getDim()] == 1)
    return IntegerAttr::get(getType(), 0);
  return {};
}

LogicalResult TransposeOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (getNumResults() == 0 || !isIdentityPermutation(getPermutation()) ||
      getInput().getType() != getInit().getType())
    return failure();
  results.push_back(getInput());
  return success();
}

// Ops that do nothing

static Value castIfNeeded(OpBuilder &builder, Location loc, Value value, Type type) {
  return value.getType() == type ? value : builder.create<tensor::CastOp>(loc, type, value);
}

/// An op that only passes elements along, unmoved, is its operands.
template <class OpT> static LogicalResult eraseIdentity(OpT op, PatternRewriter &rewriter) {
  Block *body = op.getBody();
  if (body->getOperations().size() != 1 || op.getNumDpsInits() == 0)
    return rewriter.notifyMatchFailure(op, "the body computes something");
  AffineMap map = op.getMatchingIndexingMap(&op->getOpOperand(0));
  for (OpOperand &operand : op->getOpOperands())
    if (op.getMatchingIndexingMap(&operand) != map)
      return rewriter.notifyMatchFailure(op, "the operands are indexed differently");

  SmallVector<Value> sources;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto argument = dyn_cast<BlockArgument>(op.getMatchingYieldValue(&init)->get());
    if (!argument || argument.getOwner() != body)
      return rewriter.notifyMatchFailure(op, "it yields a value from outside");
    Value source = op.getMatchingOpOperand(argument)->get();
    sources.push_back(source);
    if (init.is(source))
      continue;
    if (op.getNumResults() == 0)
      return rewriter.notifyMatchFailure(op, "it copies between different buffers");
    Type from = source.getType(), to = init.get().getType();
    if (!map.isPermutation() && !(from == to && op.isInitFullyWritten(&init)))
      return rewriter.notifyMatchFailure(op, "it may copy only some of the elements");
    if (from != to && (!isa<TensorType>(from) || !tensor::CastOp::areCastCompatible(from, to)))
      return rewriter.notifyMatchFailure(op, "the source cannot be cast to the result's type");
  }
  sources.resize(op.getNumResults());
  for (unsigned i = 0; i < sources.size(); ++i)
    sources[i] = castIfNeeded(rewriter, op.getLoc(), sources[i], op.getResultTypes()[i]);
  rewriter.replaceOp(op, sources);
  return success();
}

static LogicalResult eraseSelfCopy(CopyOp op, PatternRewriter &rewriter) {
  if (op.getOperand(0) != op.getOperand(1))
    return rewriter.notifyMatchFailure(op, "the input is not the output");
  rewriter.replaceOp(op, op.getOperands().take_front(op.getNumResults()));
  return success();
}

/// An empty buffer means no iterations. On tensors that says nothing about the other results.
static LogicalResult eraseOnEmptyBuffer(LinalgOp op, PatternRewriter &rewriter) {
  auto isEmptyBuffer = [](Type type) {
    return isa<MemRefType>(type) && is_contained(cast<MemRefType>(type).getShape(), 0);
  };
  if (op.getNumResults() > 0 || none_of(op.getOperandTypes(), isEmptyBuffer))
    return rewriter.notifyMatchFailure(op, "no operand is an empty memref");
  rewriter.eraseOp(op);
  return success();
}

// Spreading static sizes

/// The operand types, with each dynamic size that `extents` knows filled in. The maps only pick loops.
static SmallVector<Type> getTypesForExtents(LinalgOp op, ArrayRef<int64_t> extents) {
  SmallVector<Type> types(op.getOperandTypes().begin(), op.getOperandTypes().end());
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(operand.get().getType());
    if (!type || type.hasStaticShape())
      continue;
    AffineMap map = op.getMatchingIndexingMap(&operand);
    SmallVector<int64_t, 8> shape(type.getShape().begin(), type.getShape().end());
    for (unsigned dim = 0; dim < shape.size(); ++dim)
      if (ShapedType::isDynamic(shape[dim]))
        shape[dim] = extents[map.getDimPosition(dim)];
    if (ArrayRef<int64_t>(shape) != type.getShape())
      types[operand.getOperandNumber()] =
          RankedTensorType::get(shape, type.getElementType(), type.getEncoding());
  }
  return types;
}

/// Replaces `op` by one whose operands are cast to `types`, and whose results are cast back.
static Operation *rebuildWithTypes(LinalgOp op, ArrayRef<Type> types, PatternRewriter &rewriter) {
  rewriter.setInsertionPoint(op);
  Operation *rebuilt = op->cloneWithoutRegions();
  for (unsigned i = 0; i < types.size(); ++i)
    rebuilt->setOperand(i, castIfNeeded(rewriter, op.getLoc(), op.getOperand(i), types[i]));
  for (OpResult result : rebuilt->getResults())
    result.setType(types[op.getNumDpsInputs() + result.getResultNumber()]);
  rewriter.insert(rebuilt);
  rewriter.inlineRegionBefore(op.getRegion(), rebuilt->getRegion(0), rebuilt->getRegion(0).end());

  SmallVector<Value> results;
  for (OpResult result : rebuilt->getResults())
    results.push_back(
        castIfNeeded(rewriter, op.getLoc(), result, op.getResultTypes()[result.getResultNumber()]));
  rewriter.replaceOp(op, results);
  return rebuilt;
}

/// A size that is static in one operand becomes static in all that share its loop.
static LogicalResult inferStaticShapes(LinalgOp op, PatternRewriter &rewriter) {
  if (!op.hasDynamicShape())
    return rewriter.notifyMatchFailure(op, "all shapes are static");
  if (!op.hasPureTensorSemantics() || !op.hasOnlyProjectedPermutations())
    return rewriter.notifyMatchFailure(op, "it is not on tensors, or a map does more than pick loops");
  auto getShape = [&](OpOperand &operand) { return op.getShape(&operand); };
  SmallVector<Type> types = getTypesForExtents(op, getKnownLoopExtents(op, getShape));
  if (TypeRange(types) == op.getOperandTypes())
    return rewriter.notifyMatchFailure(op, "no dynamic size is static in another operand");
  if (failed(checkStaticSizes(op, getShape, /*report=*/false)))
    return rewriter.notifyMatchFailure(op, "the static sizes disagree");
  rebuildWithTypes(op, types, rewriter);
  return success();
}

/// A cast that adds static sizes to a result moves up to the init.
static LogicalResult foldCastOfResult(tensor::CastOp castOp, PatternRewriter &rewriter) {
  auto op = castOp.getSource().getDefiningOp<LinalgOp>();
  if (!op || !tensor::canFoldIntoProducerOp(castOp))
    return rewriter.notifyMatchFailure(castOp, "it does not add sizes to the result of a structured op");
  if (op->getBlock() != castOp->getBlock())
    return rewriter.notifyMatchFailure(castOp, "the sizes may hold only when its block runs");
  unsigned resultNumber = cast<OpResult>(castOp.getOperand()).getResultNumber();
  OpOperand *init = op.getDpsInitOperand(resultNumber);
  auto getShape = [&](OpOperand &operand) {
    return &operand == init ? castOp.getType().getShape() : op.getShape(&operand);
  };
  if (failed(checkStaticSizes(op, getShape, /*report=*/false)))
    return rewriter.notifyMatchFailure(castOp, "its sizes disagree with those of the op's operands");

  SmallVector<Type> types(op.getOperandTypes().begin(), op.getOperandTypes().end());
  if (needsEqualShapes(op))
    types = getTypesForExtents(op, getKnownLoopExtents(op, getShape));
  types[init->getOperandNumber()] = castOp.getType();
  rewriter.replaceOp(castOp, rebuildWithTypes(op, types, rewriter)->getResult(resultNumber));
  return success();
}

// Transposes

static LogicalResult mergeTransposes(TransposeOp op, PatternRewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  if (!inner)
    return rewriter.notifyMatchFailure(op, "the input is not a transpose");
  rewriter.replaceOpWithNewOp<TransposeOp>(op, inner.getInput(), op.getInit(),
                                           applyPermutation(inner.getPermutation(), op.getPermutation()));
  return success();
}

/// transpose(broadcast(x)) -> broadcast(transpose(x)), which moves fewer elements.
static LogicalResult transposeBeforeBroadcast(TransposeOp op, PatternRewriter &rewriter) {
  auto broadcast = op.getInput().getDefiningOp<BroadcastOp>();
  if (!broadcast || !broadcast->hasOneUse())
    return rewriter.notifyMatchFailure(op, "the input is not a broadcast that has no other use");
  Value source = broadcast.getInput();
  auto sourceType = cast<RankedTensorType>(source.getType());
  AffineMap sourceMap = broadcast.getMatchingIndexingMap(&broadcast.getInputMutable());
  SmallVector<int64_t> permutation;
  SmallVector<Value> dynamicSizes;
  for (int64_t dim : op.getPermutation()) {
    if (std::optional<unsigned> sourceDim = sourceMap.getResultPosition(rewriter.getAffineDimExpr(dim))) {
      permutation.push_back(*sourceDim);
      if (sourceType.isDynamicDim(*sourceDim))
        dynamicSizes.push_back(rewriter.create<tensor::DimOp>(op.getLoc(), source, int64_t(*sourceDim)));
    }
  }
  Value init =
      rewriter.create<tensor::EmptyOp>(op.getLoc(), applyPermutation(sourceType.getShape(), permutation),
                                       sourceType.getElementType(), ValueRange(dynamicSizes));
  Value transposed = rewriter.create<TransposeOp>(op.getLoc(), source, init, permutation)->getResult(0);
  rewriter.replaceOpWithNewOp<BroadcastOp>(
      op, transposed, op.getInit(),
      applyPermutation(invertPermutationVector(op.getPermutation()), broadcast.getDimensions()));
  return success();
}

void LinalgDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  patterns.add(eraseOnEmptyBuffer, "EraseDeadLinalgOp");
  patterns.add(foldCastOfResult, "FoldTensorCastConsumerOp");
  patterns.add(inferStaticShapes, "InferStaticShapeOfOperands");
}

void GenericOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(eraseIdentity<GenericOp>, "EraseIdentityLinalgOp");
}

void BroadcastOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(eraseIdentity<BroadcastOp>, "EraseIdentityLinalgOp");
}

void CopyOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(eraseSelfCopy, "EraseSelfCopy");
}

void TransposeOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeTransposes, "FoldTransposeWithTranspose");
  patterns.add(transposeBeforeBroadcast, "SwapTransposeWithBroadcast");
}

} // namespace minir::linalg
