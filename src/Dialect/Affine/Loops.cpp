// affine.for, affine.if and affine.parallel: builders, verifiers, folds and patterns.
#include "Dialect/Affine/AffineDetail.h"
#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Support/SetVector.h"

namespace minir::affine {

LogicalResult AffineYieldOp::verify() {
  if (failed(HasParent<AffineForOp, AffineIfOp, AffineParallelOp>::verifyTrait(*this)))
    return failure();
  return verifyEdge(*this, getOperandTypes(), "yielded values",
                    getOperation()->getParentOp()->getResultTypes(), "results to give");
}

/// Gives the next region of an op that is being built a block, and moves the builder into it.
static Block *startAffineBlock(OpBuilder &builder, OperationState &state, unsigned region, size_t numLoops) {
  return builder.createBlock(state.regions[region], {}, SmallVector<Type>(numLoops, builder.getIndexType()),
                             SmallVector<Location>(numLoops, state.location));
}

// affine.for

void AffineForOp::build(OpBuilder &builder, OperationState &state, ValueRange lowerOperands,
                        AffineMap lowerMap, ValueRange upperOperands, AffineMap upperMap, int64_t step,
                        ValueRange iterArgs, BodyBuilderFn buildBody) {
  buildFields(builder, state, iterArgs.getTypes(), lowerOperands, upperOperands, iterArgs, lowerMap, upperMap,
              builder.getIndexAttr(step));
  OpBuilder::InsertionGuard guard(builder);
  Block *body = startAffineBlock(builder, state, 0, 1);
  for (Value init : iterArgs)
    body->addArgument(init.getType(), init.getLoc());
  if (buildBody)
    buildBody(builder, state.location, body->getArgument(0), body->getArguments().drop_front());
  else if (iterArgs.empty())
    builder.create<AffineYieldOp>(state.location);
}

void AffineForOp::build(OpBuilder &builder, OperationState &state, int64_t lowerBound, int64_t upperBound,
                        int64_t step, ValueRange iterArgs, BodyBuilderFn buildBody) {
  build(builder, state, {}, builder.getConstantAffineMap(lowerBound), {},
        builder.getConstantAffineMap(upperBound), step, iterArgs, buildBody);
}

/// `makeLoop(i)` makes loop number `i`, with an empty body.
static void buildNestOf(OpBuilder &builder, Location loc, size_t numLoops,
                        function_ref<AffineForOp(size_t)> makeLoop,
                        function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  OpBuilder::InsertionGuard guard(builder);
  SmallVector<Value> variables;
  for (size_t i : seq(numLoops)) {
    AffineForOp loop = makeLoop(i);
    variables.push_back(loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  if (buildBody)
    buildBody(builder, loc, variables);
}

void buildAffineLoopNest(OpBuilder &builder, Location loc, ArrayRef<int64_t> lowerBounds,
                         ArrayRef<int64_t> upperBounds, ArrayRef<int64_t> steps,
                         function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  auto makeLoop = [&](size_t i) {
    return builder.create<AffineForOp>(loc, lowerBounds[i], upperBounds[i], steps[i]);
  };
  buildNestOf(builder, loc, lowerBounds.size(), makeLoop, buildBody);
}

void buildAffineLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
                         ArrayRef<int64_t> steps,
                         function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  auto makeLoop = [&](size_t i) {
    std::optional<int64_t> lower = getConstantIntValue(lowerBounds[i]),
                           upper = getConstantIntValue(upperBounds[i]);
    if (lower && upper)
      return builder.create<AffineForOp>(loc, *lower, *upper, steps[i]);
    AffineMap identity = builder.getDimIdentityMap();
    return builder.create<AffineForOp>(loc, lowerBounds.slice(i, 1), identity, upperBounds.slice(i, 1),
                                       identity, steps[i]);
  };
  buildNestOf(builder, loc, lowerBounds.size(), makeLoop, buildBody);
}

void AffineForOp::setLowerBound(ValueRange operands, AffineMap map) const {
  getLowerBoundOperandsMutable().assign(to_vector(operands));
  setLowerBoundMap(map);
}

void AffineForOp::setUpperBound(ValueRange operands, AffineMap map) const {
  getUpperBoundOperandsMutable().assign(to_vector(operands));
  setUpperBoundMap(map);
}

LogicalResult AffineForOp::verifyRegions() {
  if (!getStepValueAttr().getType().isIndex() || getStepAsInt() <= 0)
    return emitOpError() << "needs a step that is a positive index, got " << getStepValueAttr();
  if (getLowerBoundMap().getNumResults() == 0 || getUpperBoundMap().getNumResults() == 0)
    return emitOpError("needs the map of each bound to have a result");
  return failure(
      failed(verifyLoopArguments(*this, 1, getInits().getTypes())) ||
      failed(verifyEdge(*this, getInits().getTypes(), "initial values", getResultTypes(), "results")) ||
      failed(verifyMapOperands(*this, getLowerBoundMap(), getLowerBoundOperands())) ||
      failed(verifyMapOperands(*this, getUpperBoundMap(), getUpperBoundOperands())));
}

std::optional<OpFoldResult> AffineForOp::getSingleLowerBound() {
  if (!hasConstantLowerBound())
    return std::nullopt;
  return getAsIndexOpFoldResult(getContext(), getConstantLowerBound());
}

std::optional<OpFoldResult> AffineForOp::getSingleUpperBound() {
  if (!hasConstantUpperBound())
    return std::nullopt;
  return getAsIndexOpFoldResult(getContext(), getConstantUpperBound());
}

Speculation::Speculatability AffineForOp::getSpeculatability() {
  return getStepAsInt() == 1 ? Speculation::RecursivelySpeculatable : Speculation::NotSpeculatable;
}

bool AffineForOp::mayFail() {
  return mayFailToEvaluate(getLowerBoundMap(), getLowerBoundOperands()) ||
         mayFailToEvaluate(getUpperBoundMap(), getUpperBoundOperands());
}

std::optional<uint64_t> getConstantTripCount(AffineForOp loop) {
  if (loop.hasConstantBounds()) {
    int64_t lower = loop.getConstantLowerBound(), upper = loop.getConstantUpperBound();
    return lower < upper ? divideCeil(uint64_t(upper) - lower, loop.getStepAsInt()) : 0;
  }
  AffineMap spans;
  SmallVector<Value> operands;
  getSpanMapAndOperands(loop, &spans, &operands);
  if (!spans || !spans.isConstant())
    return std::nullopt;
  return divideCeil(std::max<int64_t>(*min_element(spans.getConstantResults()), 0), loop.getStepAsInt());
}

void getSpanMapAndOperands(AffineForOp loop, AffineMap *map, SmallVectorImpl<Value> *operands) {
  *map = {};
  if (loop.getLowerBoundMap().getNumResults() != 1)
    return;
  AffineMap bounds = joinAffineMaps({{loop.getUpperBoundMap(), loop.getUpperBoundOperands()},
                                     {loop.getLowerBoundMap(), loop.getLowerBoundOperands()}},
                                    *operands);
  auto spans = map_to_vector(bounds.getResults().drop_back(),
                             [&](AffineExpr end) { return end - bounds.getResults().back(); });
  *map = AffineMap::get(bounds.getNumDims(), bounds.getNumSymbols(), spans, loop.getContext());
  fullyComposeAffineMapAndOperands(map, operands);
}

/// Composes a bound with the producers of its operands, and keeps only the tightest of its constants.
static AffineMap simplifyBound(AffineMap map, SmallVectorImpl<Value> &operands, bool isLower) {
  fullyComposeAffineMapAndOperands(&map, &operands);
  auto isLooserThanAnother = [&](AffineExpr expr) {
    auto constant = dyn_cast<AffineConstantExpr>(expr);
    return constant && any_of(map.getResults(), [&](AffineExpr each) {
             auto other = dyn_cast<AffineConstantExpr>(each);
             return other && (isLower ? other.getValue() > constant.getValue()
                                      : other.getValue() < constant.getValue());
           });
  };
  SetVector<AffineExpr> kept;
  for (AffineExpr expr : map.getResults())
    if (!isLooserThanAnother(expr))
      kept.insert(expr);
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), kept.getArrayRef(), map.getContext());
}

LogicalResult AffineForOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (getNumResults() != 0 && hasConstantBounds() && getConstantTripCount(*this) == 0) {
    append_range(results, getInits());
    return success();
  }
  if (getNumControlOperands() == 0 && hasConstantBounds())
    return failure();
  SmallVector<Value> lowerOperands(getLowerBoundOperands()), upperOperands(getUpperBoundOperands());
  AffineMap lower = simplifyBound(getLowerBoundMap(), lowerOperands, /*isLower=*/true);
  AffineMap upper = simplifyBound(getUpperBoundMap(), upperOperands, /*isLower=*/false);
  if (lower == getLowerBoundMap() && upper == getUpperBoundMap())
    return failure();
  setLowerBound(lowerOperands, lower);
  setUpperBound(upperOperands, upper);
  return success();
}

/// A loop that never runs, or whose body only yields values from outside or hands its arguments on.
static LogicalResult removeIdleLoop(AffineForOp op, PatternRewriter &rewriter) {
  std::optional<uint64_t> tripCount;
  if (op.hasConstantBounds())
    tripCount = getConstantTripCount(op);
  SmallVector<Value> results(op.getInits());
  if (tripCount != 0) {
    if (!hasSingleElement(*op.getBody()))
      return rewriter.notifyMatchFailure(op, "the body does something");
    for (auto [result, argument, yielded] : zip(results, op.getRegionIterArgs(), op.getYieldedValues())) {
      if (yielded != argument && (!tripCount || yielded.getParentBlock() == op.getBody()))
        return rewriter.notifyMatchFailure(op, "a result depends on how often the loop runs");
      result = yielded == argument ? result : yielded;
    }
  }
  rewriter.replaceOp(op, results);
  return success();
}

void AffineForOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(removeIdleLoop, "RemoveIdleAffineLoop");
}

// affine.if

void AffineIfOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, IntegerSet set,
                       ValueRange operands, bool withElseRegion) {
  buildFields(builder, state, resultTypes, operands, IntegerSetAttr::get(set));
  OpBuilder::InsertionGuard guard(builder);
  for (unsigned region : seq(withElseRegion ? 2 : 1)) {
    startAffineBlock(builder, state, region, 0);
    if (resultTypes.empty())
      builder.create<AffineYieldOp>(state.location);
  }
}

void AffineIfOp::setConditional(IntegerSet set, ValueRange operands) const {
  getOperation()->setOperands(to_vector(operands));
  setIntegerSet(set);
}

LogicalResult AffineIfOp::verifyRegions() {
  if (getThenRegion().empty())
    return emitOpError("region #0 must have a block");
  if (getNumResults() != 0 && !hasElse())
    return emitOpError("must have an else block if it has results");
  return verifyMapOperands(*this, getIntegerSet().getConstraintMap(), getOperands());
}

bool AffineIfOp::mayFail() { return mayFailToEvaluate(getIntegerSet().getConstraintMap(), getOperands()); }

LogicalResult AffineIfOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  AffineMap old = getIntegerSet().getConstraintMap(), map = old;
  SmallVector<Value> operands(getOperands());
  if (any_of(operands, [](Value operand) { return operand.getDefiningOp<AffineApplyOp>(); }))
    fullyComposeAffineMapAndOperands(&map, &operands);
  else
    canonicalizeMapAndOperands(&map, &operands);
  if (map == old && minir::equal(operands, getOperands()))
    return failure();
  setConditional(IntegerSet::get(map, getIntegerSet().getEqFlags()), operands);
  return success();
}

static LogicalResult takeKnownBranch(AffineIfOp op, PatternRewriter &rewriter) {
  IntegerSet set = op.getIntegerSet();
  bool isKnown = true, holds = true;
  for (auto [expr, isEquality] : zip(set.getConstraints(), set.getEqFlags())) {
    auto constant = dyn_cast<AffineConstantExpr>(expr);
    isKnown &= bool(constant);
    holds &= !constant || constant.getValue() == 0 || (constant.getValue() > 0 && !isEquality);
  }
  if (holds && !isKnown)
    return rewriter.notifyMatchFailure(op, "the condition depends on its operands");
  SmallVector<Value> results;
  if (holds || op.hasElse()) {
    Block *taken = holds ? op.getThenBlock() : op.getElseBlock();
    Operation *yield = taken->getTerminator();
    rewriter.inlineBlockBefore(taken, op);
    append_range(results, yield->getOperands());
    rewriter.eraseOp(yield);
  }
  rewriter.replaceOp(op, results);
  return success();
}

static LogicalResult dropEmptyAffineElse(AffineIfOp op, PatternRewriter &rewriter) {
  if (op.getNumResults() != 0 || !op.hasElse() || !hasSingleElement(*op.getElseBlock()))
    return rewriter.notifyMatchFailure(op, "there is no else that does nothing");
  rewriter.modifyOpInPlace(op, [&] { rewriter.eraseBlock(op.getElseBlock()); });
  return success();
}

void AffineIfOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(dropEmptyAffineElse, "DropEmptyAffineElse").add(takeKnownBranch, "TakeKnownAffineBranch");
}

// affine.parallel

/// One map with the results of all, which take `operands`, and how many each had.
static std::pair<AffineMap, Attribute> groupBounds(Builder &builder, ArrayRef<AffineMap> maps) {
  SmallVector<AffineExpr> results;
  SmallVector<int32_t> groups;
  for (AffineMap map : maps) {
    append_range(results, map.getResults());
    groups.push_back(map.getNumResults());
  }
  AffineMap first = maps.empty() ? builder.getEmptyAffineMap() : maps.front();
  return {AffineMap::get(first.getNumDims(), first.getNumSymbols(), results, builder.getContext()),
          builder.getI32TensorAttr(groups)};
}

void AffineParallelOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes,
                             ArrayRef<arith::AtomicRMWKind> reductions, ArrayRef<AffineMap> lowerMaps,
                             ValueRange lowerOperands, ArrayRef<AffineMap> upperMaps,
                             ValueRange upperOperands, ArrayRef<int64_t> steps) {
  auto kinds = map_to_vector(reductions, [](arith::AtomicRMWKind kind) { return int64_t(kind); });
  auto [lower, lowerGroups] = groupBounds(builder, lowerMaps);
  auto [upper, upperGroups] = groupBounds(builder, upperMaps);
  SmallVector<Value> operands(lowerOperands);
  append_range(operands, upperOperands);
  buildFields(builder, state, resultTypes, builder.getI64ArrayAttr(kinds), lower, lowerGroups, upper,
              upperGroups, builder.getI64ArrayAttr(steps), operands);
  OpBuilder::InsertionGuard guard(builder);
  startAffineBlock(builder, state, 0, steps.size());
  if (resultTypes.empty())
    builder.create<AffineYieldOp>(state.location);
}

void AffineParallelOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes,
                             ArrayRef<arith::AtomicRMWKind> reductions, ArrayRef<int64_t> ranges) {
  SmallVector<AffineMap> zeros(ranges.size(), builder.getConstantAffineMap(0));
  auto ends = map_to_vector(ranges, [&](int64_t range) { return builder.getConstantAffineMap(range); });
  build(builder, state, resultTypes, reductions, zeros, {}, ends, {}, SmallVector<int64_t>(ranges.size(), 1));
}

SmallVector<int64_t, 8> AffineParallelOp::getSteps() const {
  return map_to_vector<8>(getStepArray(), [](Attribute step) { return cast<IntegerAttr>(step).getInt(); });
}

static AffineMap getBoundOfLoop(AffineMap all, DenseIntElementsAttr groups, unsigned loop) {
  unsigned start = 0;
  for (unsigned earlier : seq(loop))
    start += groups.getElementBits(earlier);
  return all.getSliceMap(start, groups.getElementBits(loop));
}

AffineMap AffineParallelOp::getLowerBoundMap(unsigned loop) const {
  return getBoundOfLoop(getLowerBoundsMap(), getLowerBoundsGroupsAttr(), loop);
}
AffineMap AffineParallelOp::getUpperBoundMap(unsigned loop) const {
  return getBoundOfLoop(getUpperBoundsMap(), getUpperBoundsGroupsAttr(), loop);
}

static LogicalResult verifyBoundGroups(AffineParallelOp op, AffineMap map, DenseIntElementsAttr groups) {
  if (!groups.getElementType().isSignlessInteger(32) || groups.size() != op.getNumDims())
    return op.emitOpError() << "has " << op.getNumDims()
                            << " steps, and needs as many lower and upper bounds, not " << groups.size();
  uint64_t total = 0;
  for (int64_t loop : seq(groups.size())) {
    if (groups.getElementBits(loop) == 0)
      return op.emitOpError() << "needs an expression in each bound of loop " << loop;
    total += groups.getElementBits(loop);
  }
  if (total != map.getNumResults())
    return op.emitOpError() << "has groups of " << total << " bounds for a map of " << map.getNumResults()
                            << " results";
  return success();
}

LogicalResult AffineParallelOp::verifyRegions() {
  for (Attribute step : getStepArray())
    if (!isa<I64Attr>(step) || cast<IntegerAttr>(step).getInt() <= 0)
      return emitOpError() << "needs steps that are positive i64 numbers, got " << step;
  if (failed(verifyLoopArguments(*this, getNumDims())) ||
      failed(verifyBoundGroups(*this, getLowerBoundsMap(), getLowerBoundsGroupsAttr())) ||
      failed(verifyBoundGroups(*this, getUpperBoundsMap(), getUpperBoundsGroupsAttr())))
    return failure();
  if (getReductions().size() != getNumResults())
    return emitOpError() << "has " << getNumResults() << " results but " << getReductions().size()
                         << " reductions";
  for (auto [index, reduction, type] : enumerate(getReductions(), getResultTypes())) {
    if (!isa<arith::AtomicRMWKindAttr>(reduction))
      return emitOpError() << "has the reduction " << reduction << ", which is of no known kind";
    if (!arith::canReduce(getReduction(index), type))
      return emitOpError() << "cannot reduce values of type " << type << " with "
                           << stringifyEnum(getReduction(index));
  }
  if (getNumOperands() < getLowerBoundsMap().getNumInputs())
    return verifyMapOperands(*this, getLowerBoundsMap(), getOperands());
  return failure(failed(verifyMapOperands(*this, getLowerBoundsMap(), getLowerBoundsOperands())) ||
                 failed(verifyMapOperands(*this, getUpperBoundsMap(), getUpperBoundsOperands())));
}

LogicalResult AffineParallelOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  AffineMap lower = getLowerBoundsMap(), upper = getUpperBoundsMap();
  SmallVector<Value> operands(getLowerBoundsOperands()), upperOperands(getUpperBoundsOperands());
  fullyComposeAffineMapAndOperands(&lower, &operands);
  fullyComposeAffineMapAndOperands(&upper, &upperOperands);
  if (lower == getLowerBoundsMap() && upper == getUpperBoundsMap())
    return failure();
  operands.append(upperOperands);
  getOperation()->setOperands(operands);
  setLowerBoundsMap(lower);
  setUpperBoundsMap(upper);
  return success();
}

} // namespace minir::affine
