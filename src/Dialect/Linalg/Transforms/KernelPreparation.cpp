// What --linalg-fuse-kernels clears away so that producers and consumers meet: names, unit dimensions, dims
// and casts.
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/KernelFusion.h"
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

bool hasNoArithmetic(LinalgOp op) { return op.getBody()->getOperations().size() == 1; }

/// Whether the input is a fill, or is a reshape of a generic that `op` could compute without repeating
/// arithmetic.
static bool isFreeToAbsorb(LinalgOp op, Value input) {
  auto reshape = input.getDefiningOp<tensor::ReassociativeReshapeOp>();
  auto source = reshape ? reshape.getOperand().getDefiningOp<GenericOp>() : nullptr;
  if (!source || !source.isAllParallelLoops() || !isMemoryEffectFree(source))
    return bool(input.getDefiningOp<FillOp>());
  std::optional<int64_t> numReads = ShapedType::tryGetNumElements(op.getStaticLoopRanges());
  return hasNoArithmetic(source) || (input.hasOneUse() && source->hasOneUse() && numReads &&
                                     numReads == reshape.getResultType().tryGetNumElements());
}

/// A matmul gives up its name here only if that lets it absorb a neighbour that fusion alone would not reach.
static LogicalResult generalizeIfFusable(LinalgOp op, PatternRewriter &rewriter) {
  auto isAbsorbed = [&](Value input) { return isFreeToAbsorb(op, input); };
  if (isa<GenericOp, FillOp>(op) || !op.hasPureTensorSemantics())
    return rewriter.notifyMatchFailure(op, "the op is a generic or a fill, or works on memrefs");
  if (!op.isAllParallelLoops() && !isa<ReduceOp>(op) &&
      !(op.hasOnlyProjectedPermutations() && any_of(op.getInputs(), isAbsorbed)))
    return rewriter.notifyMatchFailure(op, "the op has no neighbour to absorb");
  replaceWithGeneric(rewriter, op);
  return success();
}

/// `arith.addf %a, %b : tensor<4xf32>` becomes a generic with the scalar op as its body.
namespace {
struct WrapElementwiseOp : OpTraitRewritePattern<Elementwise> {
  using OpTraitRewritePattern::OpTraitRewritePattern;
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override;
};
} // namespace

LogicalResult WrapElementwiseOp::matchAndRewrite(Operation *op, PatternRewriter &rewriter) const {
  auto isTensor = [](Value value) { return isa<RankedTensorType>(value.getType()) && !hasEncoding(value); };
  if (op->getNumOperands() == 0 || !all_of(op->getOperands(), isTensor) ||
      !all_of(op->getResults(), isTensor) || !op->hasTrait<NoMemoryEffect>())
    return rewriter.notifyMatchFailure(op, "the op does not work on plain ranked tensors alone");

  Location loc = op->getLoc();
  SmallVector<Value> operands(op->getOperands());
  SmallVector<Type> scalarTypes;
  for (Value result : op->getResults()) {
    auto type = cast<RankedTensorType>(result.getType());
    SmallVector<Value> sizes;
    for (int64_t dim = 0; dim < type.getRank(); ++dim)
      if (type.isDynamicDim(dim))
        sizes.push_back(rewriter.create<tensor::DimOp>(loc, operands.front(), dim));
    operands.push_back(rewriter.create<tensor::EmptyOp>(loc, type, sizes));
    scalarTypes.push_back(type.getElementType());
  }
  unsigned rank = cast<ShapedType>(operands.front().getType()).getRank();
  GenericOp generic = createBodilessGeneric(
      rewriter, loc, operands, op->getNumResults(),
      SmallVector<AffineMap>(operands.size(), rewriter.getMultiDimIdentityMap(rank)),
      makeIteratorTypes(op->getContext(),
                        SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel)));
  Block *body = rewriter.createBlock(&generic.getRegion());
  for (Value operand : operands)
    body->addArgument(cast<ShapedType>(operand.getType()).getElementType(), loc);
  Operation *scalar =
      rewriter.create(loc, op->getName().getIdentifier(),
                      body->getArguments().take_front(op->getNumOperands()), scalarTypes, op->getAttrs());
  rewriter.create<YieldOp>(loc, scalar->getResults());
  rewriter.replaceOp(op, generic);
  return success();
}

/// A generic that writes one value everywhere becomes a fill, which reshapes pass through and CSE can share.
static LogicalResult nameFill(GenericOp op, PatternRewriter &rewriter) {
  if (op.getNumOperands() != 1 || op.getNumResults() != 1 || !hasNoArithmetic(op) ||
      !op.getMatchingIndexingMap(&op->getOpOperand(0)).isPermutation())
    return rewriter.notifyMatchFailure(op, "the op does more than write to each element");
  Value scalar = op.getBody()->back().getOperand(0);
  if (scalar.getParentBlock() == op.getBody() || !scalar.getType().isIntOrIndexOrFloat())
    return rewriter.notifyMatchFailure(op, "the op does not write a number from outside");
  rewriter.replaceOpWithNewOp<FillOp>(op, ValueRange(scalar), op.getOutputs());
  return success();
}

/// Groups each dimension that is not `dropped` with the dropped ones before it, and the last one with the
/// rest too.
static SmallVector<ReassociationIndices> groupDroppedDims(const BitVector &dropped) {
  SmallVector<ReassociationIndices> groups;
  ReassociationIndices pending;
  for (unsigned dim = 0; dim < dropped.size(); ++dim) {
    pending.push_back(dim);
    if (!dropped.test(dim))
      groups.push_back(std::exchange(pending, {}));
  }
  if (!groups.empty())
    groups.back().append(pending);
  return groups;
}

/// Takes the loops of extent 1 out of a generic, and the dimensions of size 1 out of its operands. The
/// reshapes that this takes cancel between neighbours, and a broadcast `(i, j) -> (i, 0)` becomes the
/// projection `(i, j) -> (i)`.
static LogicalResult dropUnitDims(GenericOp op, PatternRewriter &rewriter) {
  if (none_of(op->getOpOperands(),
              [&](OpOperand &operand) { return is_contained(op.getShape(&operand), 1); }))
    return rewriter.notifyMatchFailure(op, "no operand has a dimension of size 1");
  if (!op.hasPureTensorSemantics() || any_of(op.getOperands(), hasEncoding))
    return rewriter.notifyMatchFailure(op, "the op works on memrefs or encoded tensors");

  StaticExtents extents(op);
  SmallVector<AffineExpr> newLoops;
  SmallVector<utils::IteratorType> iteratorTypes;
  for (auto [loop, type] : enumerate(op.getIteratorTypesArray())) {
    newLoops.push_back(extents[loop] == 1 ? rewriter.getAffineConstantExpr(0)
                                          : rewriter.getAffineDimExpr(iteratorTypes.size()));
    if (extents[loop] != 1)
      iteratorTypes.push_back(type);
  }

  SmallVector<AffineMap> maps;
  SmallVector<BitVector, 4> dropped;
  for (OpOperand &operand : op->getOpOperands()) {
    SmallVector<AffineExpr> results;
    BitVector &unitDims = dropped.emplace_back(op.getRank(&operand));
    for (auto [dim, old] : enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      AffineExpr result = old.replaceDims(newLoops);
      if (isa<AffineDimExpr>(result) && !isa<AffineDimExpr>(old))
        return rewriter.notifyMatchFailure(op,
                                           "a window would turn into a bare loop, which claims an extent");
      if (result == 0 && op.getShape(&operand)[dim] == 1)
        unitDims.set(dim);
      else
        results.push_back(result);
    }
    maps.push_back(AffineMap::get(iteratorTypes.size(), 0, results, op.getContext()));
  }
  if (none_of(dropped, [](const BitVector &dims) { return dims.any(); }))
    return rewriter.notifyMatchFailure(op, "the dimensions of size 1 are not indexed by 0");

  Location loc = op.getLoc();
  SmallVector<Value> operands(op.getOperands()), results;
  for (auto [operand, dims] : zip(operands, dropped))
    if (dims.any())
      operand = rewriter.create<tensor::CollapseShapeOp>(loc, operand, groupDroppedDims(dims));
  LinalgOp smaller = takeWithNewLoops(rewriter, op, operands, maps, iteratorTypes);
  for (auto [init, result] : zip(op.getDpsInitsMutable(), smaller->getResults())) {
    results.push_back(result);
    if (const BitVector &dims = dropped[init.getOperandNumber()]; dims.any())
      results.back() =
          rewriter.create<tensor::ExpandShapeOp>(loc, init.get().getType(), result, groupDroppedDims(dims),
                                                 tensor::getMixedSizes(rewriter, loc, init.get()));
  }
  for (IndexOp index : getIndexOps(*smaller.getBody())) {
    rewriter.setInsertionPoint(index);
    if (auto loop = dyn_cast<AffineDimExpr>(newLoops[index.getDim()]))
      rewriter.replaceOpWithNewOp<IndexOp>(index, loop.getPosition());
    else
      rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(index, 0);
  }
  rewriter.replaceOp(op, results);
  return success();
}

/// Two reshapes become one whenever the shapes at their ends allow it, however the middle is
/// grouped. That is sound because every reshape keeps the elements in order, and at most one size is left to
/// be worked out.
static LogicalResult composeReshapes(tensor::ReassociativeReshapeOp op, PatternRewriter &rewriter) {
  auto inner = op.getOperand().getDefiningOp<tensor::ReassociativeReshapeOp>();
  if (!inner)
    return rewriter.notifyMatchFailure(op, "the source is not a reshape");
  RankedTensorType from = inner.getSrcType(), to = op.getResultType();
  if (!from.hasStaticShape() || !to.hasStaticShape() || from.getEncoding() || to.getEncoding())
    return rewriter.notifyMatchFailure(op, "a shape is dynamic or encoded");
  auto groups = from.getRank() == to.getRank() ? std::nullopt : getReassociationIndicesForReshape(from, to);
  if (!groups)
    return rewriter.notifyMatchFailure(op, "no one reshape leads from the first shape to the last");
  if (from.getRank() > to.getRank())
    rewriter.replaceOpWithNewOp<tensor::CollapseShapeOp>(op, to, inner.getOperand(), *groups);
  else
    rewriter.replaceOpWithNewOp<tensor::ExpandShapeOp>(op, to, inner.getOperand(), *groups);
  return success();
}

/// reshape(empty) is an empty, so that equal inits look equal to CSE.
static LogicalResult reshapeEmpty(tensor::ReassociativeReshapeOp op, PatternRewriter &rewriter) {
  if (!op.getOperand().getDefiningOp<tensor::EmptyOp>() || !op.getResultType().hasStaticShape())
    return rewriter.notifyMatchFailure(op, "the source is not a tensor.empty of static shape");
  rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, op.getResultType(), ValueRange());
  return success();
}

/// dim(op) asks the op's init instead, so that it does not count as a use of the result.
static LogicalResult askInitForDim(tensor::DimOp dim, PatternRewriter &rewriter) {
  auto source = dim.getSource().getDefiningOp<DestinationStyleOpInterface>();
  if (!source)
    return rewriter.notifyMatchFailure(dim, "the source has no init");
  Value init = source.getTiedOpOperand(cast<OpResult>(dim.getSource()))->get();
  rewriter.modifyOpInPlace(dim, [&] { dim.getSourceMutable().set(init); });
  return success();
}

/// generic(cast(x)) reads x itself, if the cast only forgets sizes.
static LogicalResult skipInputCast(GenericOp op, PatternRewriter &rewriter) {
  OpOperand *input = findOperandFrom<tensor::CastOp>(
      getInputOperands(op), op, rewriter, "no input comes from a tensor.cast",
      [&](OpOperand *use) -> Refusal {
        auto castOp = use->get().getDefiningOp<tensor::CastOp>();
        if (!tensor::canFoldIntoConsumerOp(castOp))
          return "the cast adds sizes";
        StaticExtents extents(op);
        AffineMap map = op.getMatchingIndexingMap(use);
        ArrayRef<int64_t> shape = castOp.getSource().getType().getShape();
        bool fits =
            extents.learn(map, shape) && extents.staysWithin(map, shape) && extents.staysWithinOperandsOf(op);
        return fits ? nullptr : "the sizes behind the cast contradict the other operands";
      });
  if (input)
    rewriter.modifyOpInPlace(op, [&] { input->set(input->get().getDefiningOp()->getOperand(0)); });
  return success(input);
}

void populateKernelPreparationPatterns(RewritePatternSet &patterns) {
  patterns.add(generalizeIfFusable, "GeneralizeFusableOps");
  patterns.add<WrapElementwiseOp>(patterns.getContext());
  patterns.add(nameFill, "NameFill");
  patterns.add(reshapeEmpty, "ReshapeEmpty");
  patterns.add(skipInputCast, "SkipInputCast");
  patterns.add(dropUnitDims, "DropUnitDims");
  patterns.add(composeReshapes, "ComposeStaticReshapes");
  patterns.add(askInitForDim, "AskInitForDim");
}

} // namespace minir::linalg
