// Reshape folding by collapsing: merging an op's loops, so that it works on the lower-rank side of a reshape.
//
//   r[i, j] = f(expand(a)[i, j], b[i, j])
//
// becomes
//
//   r = expand(t),  t[n] = f(collapse(expand(a))[n], collapse(b)[n])
//
// The old reshape is left to meet its inverse and fold.
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

bool isDimSequencePreserved(AffineMap map, ReassociationIndicesRef loops) {
  for (unsigned dim = 0; dim < map.getNumResults(); ++dim) {
    if (!is_contained(loops, map.getDimPosition(dim)))
      continue;
    // This is the first of them that the map has, so the whole sequence must start here.
    return dim + loops.size() <= map.getNumResults() && all_of(enumerate(loops), [&](auto each) {
             return map.getDimPosition(dim + each.index()) == each.value();
           });
  }
  return true;
}

bool areDimSequencesPreserved(ArrayRef<AffineMap> maps, ArrayRef<ReassociationIndices> sequences) {
  return all_of(maps, [&](AffineMap map) {
    return map.isProjectedPermutation() && all_of(sequences, [&](ReassociationIndicesRef loops) {
             return isDimSequencePreserved(map, loops);
           });
  });
}

static Refusal whyLoopsCannotMerge(LinalgOp op, const ReassociationIndices &loops) {
  SmallVector<utils::IteratorType> types = op.getIteratorTypesArray();
  if (any_of(loops, [&](int64_t loop) { return types[loop] != types[loops.front()]; }))
    return "the reshape groups a parallel loop with a reduction loop";
  if (isReductionIterator(types[loops.front()])) {
    SmallVector<unsigned> reductions;
    op.getReductionDims(reductions);
    ArrayRef<unsigned> fromFirst =
        ArrayRef<unsigned>(reductions).drop_front(find(reductions, loops.front()) - reductions.begin());
    if (!equal(loops, fromFirst.take_front(loops.size())))
      return "merging the loops would change the order of a reduction";
  }
  if (!areDimSequencesPreserved(op.getIndexingMapsArray(), loops))
    return "another operand does not have the merged dimensions adjacent and in order";
  return nullptr;
}

/// Appends the sequences that can merge, and gives the reason if there is none.
static Refusal findMergeableLoops(LinalgOp op, OpOperand *operand,
                                  ArrayRef<ReassociationIndices> reassociation,
                                  SmallVectorImpl<ReassociationIndices> &sequences) {
  if (!op.hasPureTensorSemantics() || !op.hasOnlyProjectedPermutations())
    return "an indexing map of the op is not a projected permutation";
  Refusal reason = "the value has rank 0, so there is no loop to keep";
  AffineMap map = op.getMatchingIndexingMap(operand);
  for (const ReassociationIndices &group : reassociation) {
    ReassociationIndices loops;
    for (int64_t dim : group)
      loops.push_back(map.getDimPosition(dim));
    if (loops.size() > 1 && !(reason = whyLoopsCannotMerge(op, loops)))
      sequences.push_back(loops);
  }
  return sequences.empty() ? reason : nullptr;
}

SmallVector<ReassociationIndices>
getCollapsableIterationSpaceDims(GenericOp op, OpOperand *operand,
                                 ArrayRef<ReassociationIndices> reassociation) {
  SmallVector<ReassociationIndices> sequences;
  (void)findMergeableLoops(op, operand, reassociation, sequences);
  return sequences;
}

namespace {

/// Which old loops each new loop stands for.
class Collapsing {
public:
  Collapsing(LinalgOp op, ArrayRef<ReassociationIndices> sequences);
  Refusal refusal = nullptr;
  CollapseResult apply(RewriterBase &rewriter);

private:
  /// The new map of an operand, and the groups of its old dimensions.
  std::pair<AffineMap, SmallVector<ReassociationIndices>> getLayout(OpOperand &operand) const;
  Refusal whyOperandsDoNotFit() const;
  Value getExtent(OpBuilder &builder, unsigned oldLoop);
  void recoverIndices(RewriterBase &rewriter, Block &body);

  LinalgOp op;
  SmallVector<ReassociationIndices> members; ///< By new loop.
  SmallVector<unsigned> newLoopOf;           ///< By old loop.
  SmallVector<Value> extents;                ///< By old loop; made when first needed.
};

Collapsing::Collapsing(LinalgOp op, ArrayRef<ReassociationIndices> sequences)
    : op(op), members(sequences), newLoopOf(op.getNumLoops()), extents(op.getNumLoops()) {
  erase_if(members, [](const ReassociationIndices &loops) { return loops.empty(); });
  BitVector taken(op.getNumLoops());
  for (const ReassociationIndices &loops : members) {
    for (int64_t loop : loops) {
      if (loop < 0 || loop >= op.getNumLoops() || taken.test(loop)) {
        refusal = "a loop is repeated or out of range";
        return;
      }
      taken.set(loop);
    }
  }
  for (unsigned loop = 0; loop < op.getNumLoops(); ++loop)
    if (!taken.test(loop))
      members.push_back({loop});
  sort(members, [](const auto &a, const auto &b) { return a.front() < b.front(); });
  for (auto [newLoop, loops] : enumerate(members))
    for (int64_t loop : loops)
      newLoopOf[loop] = newLoop;
  refusal = members.size() == op.getNumLoops() ? "no two loops are to merge" : whyOperandsDoNotFit();
}

Refusal Collapsing::whyOperandsDoNotFit() const {
  if (!isa<GenericOp, CopyOp, FillOp>(op) || !op.hasPureTensorSemantics())
    return "the op is not a generic, copy or fill on tensors";
  for (const ReassociationIndices &loops : members)
    if (Refusal reason = loops.size() > 1 ? whyLoopsCannotMerge(op, loops) : nullptr)
      return reason;
  for (OpOperand &operand : op->getOpOperands()) {
    if (hasEncoding(operand.get()))
      return "an operand has a tensor encoding";
    if (!getCollapsedShape(op.getShape(&operand), getLayout(operand).second))
      return "a merged size would overflow";
  }
  if (op.hasIndexSemantics() && is_contained(op.getStaticLoopRanges(), 0))
    return "recovering linalg.index would divide by an extent of 0";
  return nullptr;
}

std::pair<AffineMap, SmallVector<ReassociationIndices>> Collapsing::getLayout(OpOperand &operand) const {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  SmallVector<unsigned> loops;
  SmallVector<ReassociationIndices> groups;
  for (unsigned dim = 0; dim < map.getNumResults(); ++dim) {
    if (unsigned loop = newLoopOf[map.getDimPosition(dim)]; loops.empty() || loops.back() != loop) {
      loops.push_back(loop);
      groups.emplace_back();
    }
    groups.back().push_back(dim);
  }
  return {AffineMap::getMultiDimMapWithTargets(members.size(), loops, op.getContext()), groups};
}

Value Collapsing::getExtent(OpBuilder &builder, unsigned oldLoop) {
  if (!extents[oldLoop])
    extents[oldLoop] =
        getValueOrCreateConstantIndexOp(builder, op.getLoc(), createLoopExtent(builder, op, oldLoop));
  return extents[oldLoop];
}

/// The old indices of a merged loop are the digits of its index, with the old extents as their bases.
void Collapsing::recoverIndices(RewriterBase &rewriter, Block &body) {
  SmallVector<IndexOp> oldIndices = getIndexOps(body);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(&body);
  Location loc = op.getLoc();
  SmallVector<Value> digits(newLoopOf.size());
  for (auto [newLoop, loops] : enumerate(members)) {
    Value rest = rewriter.create<IndexOp>(loc, newLoop);
    for (int64_t loop : reverse(ReassociationIndicesRef(loops).drop_front())) {
      digits[loop] = rewriter.create<arith::RemSIOp>(loc, rest, extents[loop]);
      rest = rewriter.create<arith::DivSIOp>(loc, rest, extents[loop]);
    }
    digits[loops.front()] = rest;
  }
  for (IndexOp index : oldIndices)
    rewriter.replaceOp(index, digits[index.getDim()]);
}

CollapseResult Collapsing::apply(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  bool usesIndices = op.hasIndexSemantics();
  for (unsigned loop = 0; loop < extents.size() && usesIndices; ++loop)
    (void)getExtent(rewriter, loop);

  SmallVector<Value> operands;
  SmallVector<AffineMap> maps;
  for (OpOperand &operand : op->getOpOperands()) {
    auto [map, groups] = getLayout(operand);
    maps.push_back(map);
    operands.push_back(operand.get());
    if (int64_t(groups.size()) != op.getRank(&operand))
      operands.back() = rewriter.create<tensor::CollapseShapeOp>(op.getLoc(), operand.get(), groups);
  }
  SmallVector<utils::IteratorType> oldTypes = op.getIteratorTypesArray(), iteratorTypes;
  for (const ReassociationIndices &loops : members)
    iteratorTypes.push_back(oldTypes[loops.front()]);
  CollapseResult result = {{}, takeWithNewLoops(rewriter, op, operands, maps, iteratorTypes)};
  if (usesIndices)
    recoverIndices(rewriter, *result.collapsedOp.getBody());

  for (auto [init, collapsed] : zip(op.getDpsInitsMutable(), result.collapsedOp->getResults())) {
    result.results.push_back(collapsed);
    if (collapsed.getType() == init.get().getType())
      continue;
    SmallVector<OpFoldResult> sizes;
    for (auto [dim, size] : enumerate(op.getShape(&init)))
      sizes.push_back(ShapedType::isStatic(size)
                          ? OpFoldResult(rewriter.getIndexAttr(size))
                          : getExtent(rewriter, op.getMatchingIndexingMap(&init).getDimPosition(dim)));
    result.results.back() = rewriter.create<tensor::ExpandShapeOp>(op.getLoc(), init.get().getType(),
                                                                   collapsed, getLayout(init).second, sizes);
  }
  return result;
}

LogicalResult collapseAndReplace(LinalgOp op, ArrayRef<ReassociationIndices> sequences,
                                 RewriterBase &rewriter) {
  FailureOr<CollapseResult> collapsed = collapseOpIterationDims(op, sequences, rewriter);
  if (succeeded(collapsed))
    rewriter.replaceOp(op, collapsed->results);
  return collapsed;
}

LogicalResult collapseAlong(OpOperand *use, RewriterBase &rewriter) {
  ReshapeBesideOp pair(use);
  SmallVector<ReassociationIndices> sequences;
  (void)findMergeableLoops(pair.op, pair.operand, pair.reshape.getReassociationIndices(), sequences);
  return collapseAndReplace(pair.op, sequences, rewriter);
}

LogicalResult collapseAfterExpand(GenericOp op, PatternRewriter &rewriter, const ControlFusionFn &control) {
  OpOperand *use = findOperandFrom<tensor::ExpandShapeOp>(
      op->getOpOperands(), op, rewriter, "no operand comes from a tensor.expand_shape",
      [&](OpOperand *each) { return whyNotCollapsed(each, control); });
  return use ? collapseAlong(use, rewriter) : failure();
}

LogicalResult collapseBeforeCollapse(tensor::CollapseShapeOp collapse, PatternRewriter &rewriter,
                                     const ControlFusionFn &control) {
  OpOperand *use = &collapse.getSrcMutable();
  if (Refusal reason = use->get().getDefiningOp<LinalgOp>() ? whyNotCollapsed(use, control)
                                                            : "the source is not a structured op")
    return rewriter.notifyMatchFailure(collapse, reason);
  return collapseAlong(use, rewriter);
}

} // namespace

FailureOr<CollapseResult> collapseOpIterationDims(LinalgOp op, ArrayRef<ReassociationIndices> sequences,
                                                  RewriterBase &rewriter) {
  Collapsing collapsing(op, sequences);
  if (collapsing.refusal)
    return rewriter.notifyMatchFailure(op, collapsing.refusal);
  return collapsing.apply(rewriter);
}

Refusal whyNotCollapsed(OpOperand *use, const ControlFusionFn &control) {
  ReshapeBesideOp pair(use);
  if (!isa<GenericOp>(pair.op))
    return "the op is a named op, not a linalg.generic";
  SmallVector<ReassociationIndices> sequences;
  if (Refusal reason =
          findMergeableLoops(pair.op, pair.operand, pair.reshape.getReassociationIndices(), sequences))
    return reason;
  if (Refusal reason = whyControlRefuses(control, use))
    return reason;
  return Collapsing(pair.op, sequences).refusal;
}

void populateFoldReshapeOpsByCollapsingPatterns(RewritePatternSet &patterns, const ControlFusionFn &control) {
  addControlledPattern(patterns, "FoldWithProducerReshapeOpByCollapsing", control, collapseAfterExpand);
  addControlledPattern(patterns, "FoldPadWithProducerReshapeOpByCollapsing", control,
                       movePadBeforeReshape<tensor::ExpandShapeOp>);
  addControlledPattern(patterns, "FoldReshapeWithGenericOpByCollapsing", control, collapseBeforeCollapse);
}

void populateCollapseDimensions(RewritePatternSet &patterns, const GetCollapsableDimensionsFn &choose) {
  patterns.add(
      [choose](LinalgOp op, PatternRewriter &rewriter) {
        if (!isa<GenericOp, CopyOp>(op))
          return rewriter.notifyMatchFailure(op, "the op is not a generic or a copy");
        return collapseAndReplace(op, choose(op), rewriter);
      },
      "CollapseLinalgDimensions");
}

} // namespace minir::linalg
