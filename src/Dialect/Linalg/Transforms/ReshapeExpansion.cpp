// Reshape folding by expansion: splitting an op's loops, so that it works on the higher-rank side of a
// reshape.
//
//   r[i] = f(collapse(a)[i], b[i])   becomes   r = collapse(t),  t[i, j] = f(a[i, j], expand(b)[i, j])
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/IR/Dominance.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {
namespace {

/// Which new loops each old loop becomes, and their extents.
class Expansion {
public:
  explicit Expansion(const ReshapeBesideOp &pair);
  size_t getNumLoops() const { return loops.size(); }
  Refusal whyTypesDoNotFit() const;
  /// Makes the expanded op, and replaces the old one by its results, collapsed. Returns the expanded op.
  LinalgOp apply(RewriterBase &rewriter);

private:
  static constexpr int kNotInReshape = -1;
  struct NewLoop {
    unsigned oldLoop;
    int64_t staticExtent;
    int reshapeDim; ///< The dimension of the reshape's higher-rank side that gives the extent.
    OpFoldResult extent = {};
  };

  /// The new loops that index an operand, and how they group to its old dimensions.
  struct Layout {
    SmallVector<unsigned> loops;
    SmallVector<ReassociationIndices> groups;
    Type type;
  };
  Layout getLayout(OpOperand &operand) const;
  OpFoldResult getExtent(OpBuilder &builder, unsigned loop);
  Value expandOperand(OpBuilder &builder, OpOperand &operand, const Layout &layout);
  LinalgOp createExpandedOp(RewriterBase &rewriter, ArrayRef<Value> operands, ArrayRef<Layout> layouts);
  void recoverIndices(RewriterBase &rewriter, Block &body);

  ReshapeBesideOp pair;
  LinalgOp op;
  SmallVector<NewLoop, 8> loops;
  SmallVector<unsigned, 8> firstNewLoop; ///< For each old loop, and one past the last.
};

Expansion::Expansion(const ReshapeBesideOp &pair) : pair(pair), op(pair.op) {
  auto expand = dyn_cast<tensor::ExpandShapeOp>(pair.reshape);
  ArrayRef<int64_t> shape = expand ? expand.getStaticOutputShape() : pair.reshape.getSrcType().getShape();
  auto groups = pair.reshape.getReassociationIndices();
  AffineMap map = op.getMatchingIndexingMap(pair.operand);
  for (auto [loop, extent] : enumerate(op.getStaticLoopRanges())) {
    firstNewLoop.push_back(loops.size());
    std::optional<unsigned> dim = map.getResultPosition(getAffineDimExpr(loop, op.getContext()));
    if (!dim)
      loops.push_back({unsigned(loop), extent, kNotInReshape});
    else
      for (int64_t member : groups[*dim])
        loops.push_back({unsigned(loop), shape[member], int(member)});
  }
  firstNewLoop.push_back(loops.size());
}

Expansion::Layout Expansion::getLayout(OpOperand &operand) const {
  Layout layout = {{}, {}, operand.get().getType()};
  SmallVector<int64_t> shape;
  for (AffineExpr result : op.getMatchingIndexingMap(&operand).getResults()) {
    unsigned oldLoop = cast<AffineDimExpr>(result).getPosition();
    ReassociationIndices &group = layout.groups.emplace_back();
    for (unsigned loop = firstNewLoop[oldLoop]; loop < firstNewLoop[oldLoop + 1]; ++loop) {
      group.push_back(int64_t(shape.size()));
      shape.push_back(loops[loop].staticExtent);
      layout.loops.push_back(loop);
    }
  }
  if (ArrayRef<int64_t>(shape) != op.getShape(&operand))
    layout.type = RankedTensorType::get(shape, cast<ShapedType>(layout.type).getElementType());
  return layout;
}

Refusal Expansion::whyTypesDoNotFit() const {
  auto isStatic = [](const NewLoop &loop) { return ShapedType::isStatic(loop.staticExtent); };
  if (all_of(loops, isStatic) && !op.hasDynamicShape() && none_of(op.getOperands(), hasEncoding))
    return nullptr;
  for (OpOperand &operand : op->getOpOperands()) {
    Layout layout = getLayout(operand);
    if (layout.type == operand.get().getType())
      continue;
    if (hasEncoding(operand.get()))
      return "an operand has a tensor encoding";
    auto collapsed = getCollapsedShape(cast<ShapedType>(layout.type).getShape(), layout.groups);
    if (!collapsed || ArrayRef<int64_t>(*collapsed) != op.getShape(&operand) ||
        (&operand == pair.operand && layout.type != pair.reshape.getSrcType() &&
         layout.type != pair.reshape.getResultType()))
      return "a dimension is static in one operand and dynamic in another";
  }
  return nullptr;
}

OpFoldResult Expansion::getExtent(OpBuilder &builder, unsigned loop) {
  NewLoop &info = loops[loop];
  if (info.extent)
    return info.extent;
  if (ShapedType::isStatic(info.staticExtent))
    return info.extent = builder.getIndexAttr(info.staticExtent);
  if (info.reshapeDim == kNotInReshape)
    return info.extent = createLoopExtent(builder, op, info.oldLoop);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(pair.reshape))
    return info.extent = expand.getMixedOutputShape()[info.reshapeDim];
  return info.extent =
             tensor::getMixedSize(builder, pair.reshape.getLoc(), pair.reshape.getOperand(), info.reshapeDim);
}

Value Expansion::expandOperand(OpBuilder &builder, OpOperand &operand, const Layout &layout) {
  if (&operand == pair.operand && isa<tensor::CollapseShapeOp>(pair.reshape))
    return pair.reshape.getOperand();
  if (layout.type == operand.get().getType())
    return operand.get();
  SmallVector<OpFoldResult> sizes;
  for (unsigned loop : layout.loops) {
    OpFoldResult size = getExtent(builder, loop);
    bool isDynamic = ShapedType::isDynamic(loops[loop].staticExtent);
    sizes.push_back(isDynamic ? getValueOrCreateConstantIndexOp(builder, op.getLoc(), size) : size);
  }
  return builder.create<tensor::ExpandShapeOp>(op.getLoc(), layout.type, operand.get(), layout.groups, sizes);
}

LinalgOp Expansion::createExpandedOp(RewriterBase &rewriter, ArrayRef<Value> operands,
                                     ArrayRef<Layout> layouts) {
  if (isa<TransposeOp>(op)) {
    // Each dimension of the result comes from the dimension of the input that has the same loop.
    SmallVector<int64_t> permutation;
    for (unsigned loop : layouts[1].loops)
      permutation.push_back(find(layouts[0].loops, loop) - layouts[0].loops.begin());
    return rewriter.create<TransposeOp>(op.getLoc(), operands[0], operands[1], permutation);
  }
  SmallVector<AffineMap> maps;
  for (const Layout &layout : layouts)
    maps.push_back(AffineMap::getMultiDimMapWithTargets(loops.size(), layout.loops, op.getContext()));
  SmallVector<utils::IteratorType> oldTypes = op.getIteratorTypesArray(), iteratorTypes;
  for (const NewLoop &loop : loops)
    iteratorTypes.push_back(oldTypes[loop.oldLoop]);
  return takeWithNewLoops(rewriter, op, operands, maps, iteratorTypes);
}

/// The old index of a loop that is split into i, j, k with extents I, J, K is (i * J + j) * K + k.
void Expansion::recoverIndices(RewriterBase &rewriter, Block &body) {
  AffineExpr inner = rewriter.getAffineDimExpr(0), outer = rewriter.getAffineDimExpr(1);
  AffineExpr step = inner + outer * rewriter.getAffineSymbolExpr(0);
  OpBuilder::InsertionGuard guard(rewriter);
  for (IndexOp index : getIndexOps(body)) {
    unsigned first = firstNewLoop[index.getDim()], end = firstNewLoop[index.getDim() + 1];
    if (first == index.getDim() && end == first + 1)
      continue;
    rewriter.setInsertionPoint(index);
    Location loc = index.getLoc();
    SmallVector<Value> parts;
    for (unsigned loop = first; loop < end; ++loop)
      parts.push_back(rewriter.create<IndexOp>(loc, loop));
    OpFoldResult position = parts.front();
    for (unsigned loop = first + 1; loop < end; ++loop)
      position = affine::makeComposedFoldedAffineApply(rewriter, loc, step,
                                                       {parts[loop - first], position, loops[loop].extent});
    rewriter.replaceOp(index, getValueOrCreateConstantIndexOp(rewriter, loc, position));
  }
}

LinalgOp Expansion::apply(RewriterBase &rewriter) {
  rewriter.setInsertionPoint(op);
  SmallVector<Layout, 3> layouts;
  SmallVector<Value> operands;
  for (OpOperand &operand : op->getOpOperands())
    operands.push_back(expandOperand(rewriter, operand, layouts.emplace_back(getLayout(operand))));
  if (op.hasIndexSemantics())
    for (unsigned loop = 0; loop < loops.size(); ++loop)
      (void)getExtent(rewriter, loop);

  LinalgOp expanded = createExpandedOp(rewriter, operands, layouts);
  recoverIndices(rewriter, *expanded.getBody());
  SmallVector<Value> results;
  for (auto [old, result, layout] : zip(op->getResults(), expanded->getResults(),
                                        ArrayRef<Layout>(layouts).take_back(op.getNumResults()))) {
    results.push_back(result);
    if (result.getType() != old.getType())
      results.back() =
          rewriter.create<tensor::CollapseShapeOp>(op.getLoc(), old.getType(), result, layout.groups);
  }
  if (isa<tensor::ExpandShapeOp>(pair.reshape))
    rewriter.replaceOp(pair.reshape, expanded.getResult(op.getTiedOpResult(pair.operand).getResultNumber()));
  rewriter.replaceOp(op, results);
  return expanded;
}

/// Finds the ops that must move in front of `op` for `values` to be available there, in an order in which
/// they can.
Refusal findOpsToHoist(ValueRange values, Operation *op, SmallVectorImpl<Operation *> &toHoist) {
  DominanceInfo dominance;
  DenseSet<Operation *> seen;
  SmallVector<Value> pending(values);
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    Operation *definition = value.getDefiningOp();
    if (dominance.properlyDominates(value, op) || (definition && !seen.insert(definition).second))
      continue;
    if (definition == op)
      return "a size of the reshape is computed from the op's own result";
    if (!definition || definition->getBlock() != op->getBlock() || definition->getNumRegions() != 0 ||
        !isPureButForFailure(definition))
      return "a size of the reshape cannot be computed before the op";
    toHoist.push_back(definition);
    append_range(pending, definition->getOperands());
  }
  sort(toHoist, [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return nullptr;
}

/// Leaves the `expansion` to apply, unless it gives a reason.
Refusal planExpansion(OpOperand *use, const ControlFusionFn &control, std::optional<Expansion> &expansion) {
  ReshapeBesideOp pair(use);
  auto expand = dyn_cast<tensor::ExpandShapeOp>(pair.reshape);
  if (!expand && pair.op.isDpsInit(use))
    return "the reshaped value is an init of the op, not an input";
  if (!pair.op.hasPureTensorSemantics() || pair.op.getRank(pair.operand) == 0)
    return "the value has rank 0, so there is no loop to split";
  if (!pair.op.hasOnlyProjectedPermutations())
    return "an indexing map of the op is not a projected permutation";
  if (Refusal reason = whyControlRefuses(control, use))
    return reason;
  if (hasEncoding(pair.reshape.getOperand()) || hasEncoding(pair.reshape.getResult()))
    return "an operand has a tensor encoding";
  if (expand && !expand.getOutputShape().empty()) {
    // The sizes are only known to fit where the reshape runs.
    if (expand->getBlock() != pair.op->getBlock())
      return "the reshape has dynamic sizes and is in another block than the op";
    SmallVector<Operation *> toHoist;
    if (Refusal reason = findOpsToHoist(expand.getOutputShape(), pair.op, toHoist))
      return reason;
  }
  // A loop of extent n splits into 1 and n without end, if each split of one op calls for a split of another.
  constexpr size_t kMostLoops = 32;
  expansion.emplace(pair);
  return expansion->getNumLoops() > kMostLoops ? "the op would have more than 32 loops"
                                               : expansion->whyTypesDoNotFit();
}

LogicalResult expandAfterCollapse(LinalgOp op, PatternRewriter &rewriter, const ControlFusionFn &control) {
  std::optional<Expansion> expansion;
  OpOperand *use = findOperandFrom<tensor::CollapseShapeOp>(
      getInputOperands(op), op, rewriter, "no input comes from a tensor.collapse_shape",
      [&](OpOperand *each) { return planExpansion(each, control, expansion); });
  if (use)
    expansion->apply(rewriter);
  return success(use);
}

LogicalResult expandBeforeExpand(tensor::ExpandShapeOp expand, PatternRewriter &rewriter,
                                 const ControlFusionFn &control) {
  auto op = expand.getSrc().getDefiningOp<LinalgOp>();
  std::optional<Expansion> expansion;
  if (Refusal reason = op ? planExpansion(&expand.getSrcMutable(), control, expansion)
                          : "the source is not a structured op")
    return rewriter.notifyMatchFailure(expand, reason);
  SmallVector<Operation *> toHoist;
  if (!expand.getOutputShape().empty())
    (void)findOpsToHoist(expand.getOutputShape(), op, toHoist);
  for (Operation *sizeOp : toHoist)
    rewriter.moveOpBefore(sizeOp, op);
  expansion->apply(rewriter);
  return success();
}

} // namespace

Refusal whyNotExpanded(OpOperand *use, const ControlFusionFn &control) {
  std::optional<Expansion> expansion;
  return planExpansion(use, control, expansion);
}

void populateFoldReshapeOpsByExpansionPatterns(RewritePatternSet &patterns, const ControlFusionFn &control) {
  addControlledPattern(patterns, "FoldReshapeWithGenericOpByExpansion", control, expandBeforeExpand);
  addControlledPattern(patterns, "FoldPadWithProducerReshapeOpByExpansion", control,
                       movePadBeforeReshape<tensor::CollapseShapeOp>);
  addControlledPattern(patterns, "FoldWithProducerReshapeOpByExpansion", control, expandAfterCollapse);
}

} // namespace minir::linalg
