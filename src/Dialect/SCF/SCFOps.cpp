// The scf dialect's registration, builders and verifiers.
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Utils/RegionSyntax.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::scf {

SCFDialect::SCFDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<SCFDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect, tensor::TensorDialect>();
  addOperations<YieldOp, ConditionOp, ForOp, IfOp, WhileOp, ExecuteRegionOp, IndexSwitchOp, ParallelOp,
                ReduceOp, ReduceReturnOp, ForallOp, InParallelOp>();
}

/// Starts a region of an op that is being built, and moves the builder into it.
static Block *startRegion(OpBuilder &builder, OperationState &state, unsigned region,
                          TypeRange argumentTypes = {}) {
  return builder.createBlock(state.regions[region], {}, argumentTypes,
                             SmallVector<Location>(argumentTypes.size(), state.location));
}

/// Checks that the region has a block, and that each scf.yield in it gives the op's results.
static LogicalResult verifyYieldsResults(Operation *op, Region &region) {
  if (region.empty())
    return op->emitOpError() << "region #" << region.getRegionNumber() << " must have a block";
  for (Block &block : region)
    if (auto yield = block.empty() ? nullptr : dyn_cast<YieldOp>(&block.back()))
      if (failed(verifyEdge(op, yield.getOperandTypes(), "yielded values", op->getResultTypes(), "results")))
        return failure();
  return success();
}

// The parents come after their terminators in the header, so these cannot be traits.
LogicalResult YieldOp::verify() {
  return HasParent<ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp>::verifyTrait(*this);
}
LogicalResult ConditionOp::verify() { return HasParent<WhileOp>::verifyTrait(*this); }

// scf.for

void ForOp::build(OpBuilder &builder, OperationState &state, Value lowerBound, Value upperBound, Value step,
                  ValueRange initArgs, BodyBuilderFn buildBody) {
  buildFields(builder, state, initArgs.getTypes(), lowerBound, upperBound, step, initArgs);
  OpBuilder::InsertionGuard guard(builder);
  Block *body = startRegion(builder, state, 0, lowerBound.getType());
  for (Value init : initArgs)
    body->addArgument(init.getType(), init.getLoc());
  if (buildBody)
    buildBody(builder, state.location, body->getArgument(0), body->getArguments().drop_front());
  else if (initArgs.empty())
    builder.create<YieldOp>(state.location);
}

LogicalResult ForOp::verifyRegions() {
  Type type = getLowerBound().getType();
  if (!type.isSignlessIntOrIndex() || getUpperBound().getType() != type || getStep().getType() != type)
    return emitOpError("bounds and step must have one type, a signless integer or index");
  if (failed(verifyEdge(*this, getInitArgs().getTypes(), "initial values", getResultTypes(), "results")) ||
      failed(verifyYieldsResults(*this, getRegion())))
    return failure();
  if (getBody()->args_empty() || getInductionVar().getType() != type)
    return emitOpError() << "expected an induction variable of the type of the bounds, " << type;
  return verifyEdge(*this, getInitArgs().getTypes(), "initial values",
                    getBody()->getArgumentTypes().drop_front(), "iteration arguments");
}

std::optional<APInt> ForOp::getConstantStep() const {
  APInt step;
  return matchPattern(getStep(), m_ConstantInt(&step)) ? std::optional(step) : std::nullopt;
}

std::optional<uint64_t> ForOp::getConstantTripCount() const {
  if (getLowerBound() == getUpperBound())
    return 0;
  APInt lower, upper;
  if (!matchPattern(getLowerBound(), m_ConstantInt(&lower)) ||
      !matchPattern(getUpperBound(), m_ConstantInt(&upper)))
    return std::nullopt;
  if (upper.sle(lower))
    return 0;
  std::optional<APInt> step = getConstantStep();
  if (!step || !step->isStrictlyPositive())
    return std::nullopt;
  // The distance may not fit as a signed number, but it does as an unsigned one.
  return divideCeil((upper - lower).getZExtValue(), step->getZExtValue());
}

Speculation::Speculatability ForOp::getSpeculatability() {
  // With any other step the induction variable could wrap past the bound, and the loop never end.
  return matchPattern(getStep(), m_One()) ? Speculation::RecursivelySpeculatable
                                          : Speculation::NotSpeculatable;
}

ForOp getForInductionVarOwner(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getArgNumber() == 0
             ? dyn_cast_or_null<ForOp>(argument.getOwner()->getParentOp())
             : nullptr;
}

// scf.if

void IfOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value condition,
                 bool withElseRegion) {
  buildFields(builder, state, resultTypes, condition);
  OpBuilder::InsertionGuard guard(builder);
  for (unsigned region : seq(withElseRegion ? 2 : 1)) {
    startRegion(builder, state, region);
    if (resultTypes.empty())
      builder.create<YieldOp>(state.location);
  }
}

void IfOp::build(OpBuilder &builder, OperationState &state, Value condition, bool withElseRegion) {
  build(builder, state, TypeRange(), condition, withElseRegion);
}

void IfOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value condition,
                 bool addThenBlock, bool addElseBlock) {
  buildFields(builder, state, resultTypes, condition);
  OpBuilder::InsertionGuard guard(builder);
  if (addThenBlock)
    startRegion(builder, state, 0);
  if (addElseBlock)
    startRegion(builder, state, 1);
}

void IfOp::buildBranches(OpBuilder &builder, OperationState &state, Value condition, BodyBuilderFn buildThen,
                         BodyBuilderFn buildElse) {
  buildFields(builder, state, condition);
  OpBuilder::InsertionGuard guard(builder);
  Block *thenBlock = startRegion(builder, state, 0);
  buildThen(builder, state.location);
  if (thenBlock->mightHaveTerminator())
    state.addTypes(thenBlock->getTerminator()->getOperandTypes());
  if (buildElse) {
    startRegion(builder, state, 1);
    buildElse(builder, state.location);
  }
}

OpBuilder IfOp::getBodyBuilder(unsigned region, OpBuilder::Listener *listener) const {
  Block *body = getBody(region);
  return OpBuilder(body, body->getEndOfBody(), listener);
}

LogicalResult IfOp::verifyRegions() {
  if (failed(verifyYieldsResults(*this, getThenRegion())))
    return failure();
  if (elseBlock())
    return verifyYieldsResults(*this, getElseRegion());
  return getNumResults() == 0 ? success() : emitOpError("must have an else block if it has results");
}

// scf.while

void WhileOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inits,
                    BodyBuilderFn buildBefore, BodyBuilderFn buildAfter) {
  buildFields(builder, state, resultTypes, inits);
  OpBuilder::InsertionGuard guard(builder);
  Block *before = startRegion(builder, state, 0, inits.getTypes());
  if (buildBefore)
    buildBefore(builder, state.location, before->getArguments());
  Block *after = startRegion(builder, state, 1, resultTypes);
  if (buildAfter)
    buildAfter(builder, state.location, after->getArguments());
}

LogicalResult WhileOp::verifyRegions() {
  auto getLastOp = [](Region &region) {
    return region.empty() || region.front().empty() ? nullptr : &region.front().back();
  };
  if (!isa_and_present<ConditionOp>(getLastOp(getBefore())))
    return emitOpError("expects the 'before' region to end with 'scf.condition'");
  if (!isa_and_present<YieldOp>(getLastOp(getAfter())))
    return emitOpError("expects the 'after' region to end with 'scf.yield'");

  TypeRange before = getBefore().getArgumentTypes(), passed = getConditionOp().getArgs().getTypes();
  return success(
      succeeded(verifyEdge(*this, getOperandTypes(), "initial values", before, "'before' arguments")) &&
      succeeded(verifyEdge(*this, passed, "values of scf.condition", getAfter().getArgumentTypes(),
                           "'after' arguments")) &&
      succeeded(verifyEdge(*this, passed, "values of scf.condition", getResultTypes(), "results")) &&
      succeeded(
          verifyEdge(*this, getYieldOp().getOperandTypes(), "yielded values", before, "'before' arguments")));
}

// scf.execute_region and scf.index_switch

LogicalResult ExecuteRegionOp::verifyRegions() { return verifyYieldsResults(*this, getRegion()); }

void IndexSwitchOp::build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, Value arg,
                          ArrayRef<int64_t> cases, unsigned numCaseRegions) {
  buildFields(builder, state, resultTypes, arg, cases);
  while (state.regions.size() < 1 + numCaseRegions)
    state.addRegion();
}

LogicalResult IndexSwitchOp::verifyRegions() {
  if (getNumCases() != getCaseRegions().size())
    return emitOpError() << "has " << getCaseRegions().size() << " case regions but " << getNumCases()
                         << " case values";
  DenseSet<int64_t> seen;
  for (int64_t value : getCases())
    if (!seen.insert(value).second)
      return emitOpError() << "has two cases for the value " << value;
  return success(all_of(getOperation()->getRegions(),
                        [&](Region &region) { return succeeded(verifyYieldsResults(*this, region)); }));
}

LoopNest buildLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
                       ValueRange steps, ValueRange inits,
                       function_ref<ValueVector(OpBuilder &, Location, ValueRange, ValueRange)> buildBody) {
  OpBuilder::InsertionGuard guard(builder);
  LoopNest nest;
  ValueVector variables;
  for (auto [lower, upper, step] : zip_equal(lowerBounds, upperBounds, steps)) {
    auto loop = builder.create<ForOp>(loc, lower, upper, step, inits,
                                      [](OpBuilder &, Location, Value, ValueRange) {});
    nest.loops.push_back(loop);
    variables.push_back(loop.getInductionVar());
    inits = loop.getRegionIterArgs();
    builder.setInsertionPointToStart(loop.getBody());
  }
  nest.results = buildBody ? buildBody(builder, loc, variables, inits) : ValueVector(inits);
  for (ForOp loop : reverse(nest.loops)) {
    builder.setInsertionPointToEnd(loop.getBody());
    builder.create<YieldOp>(loc, nest.results);
    nest.results = loop.getResults();
  }
  return nest;
}

LoopNest buildLoopNest(OpBuilder &builder, Location loc, ValueRange lowerBounds, ValueRange upperBounds,
                       ValueRange steps, function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  return buildLoopNest(builder, loc, lowerBounds, upperBounds, steps, {},
                       [&](OpBuilder &, Location, ValueRange variables, ValueRange) {
                         if (buildBody)
                           buildBody(builder, loc, variables);
                         return ValueVector();
                       });
}

} // namespace minir::scf
