// Making bridges, looking through them, and getting rid of them.
#include "Transforms/Conversion/TypeBridges.h"

#include "minir/IR/Dominance.h"
#include "minir/Support/STLExtras.h"

namespace minir {
namespace detail {

/// Of two values that are both available somewhere, whether `first` is defined before `second`.
static bool isDefinedBefore(Value first, Value second) {
  if (first.getParentBlock() != second.getParentBlock())
    return DominanceInfo().dominates(first.getParentBlock(), second.getParentBlock());
  Operation *firstOp = first.getDefiningOp(), *secondOp = second.getDefiningOp();
  return secondOp && (!firstOp || firstOp->isBeforeInBlock(secondOp));
}

Operation *TypeBridges::build(OpBuilder &builder, Value old, ValueRange inputs, TypeRange types,
                              const TypeConverter *converter, bool isSource) {
  Value latest = inputs.empty() ? old : inputs.front();
  for (Value input : inputs)
    if (input != latest && isDefinedBefore(latest, input))
      latest = input;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(latest);
  Operation *cast = builder.create<UnrealizedConversionCastOp>(old.getLoc(), types, inputs);
  bridges[cast] = {converter, isSource, numMade++};
  return cast;
}

Value TypeBridges::leadBack(OpBuilder &builder, Value old, ValueRange replacements,
                            const TypeConverter *converter) {
  if (replacements.size() == 1 && !replacements.front())
    replacements = {};
  if (replacements.size() == 1 && (replacements.front().getType() == old.getType() || old.use_empty()))
    return replacements.front();
  return build(builder, old, replacements, old.getType(), converter, /*isSource=*/true)->getResult(0);
}

Operation *TypeBridges::getSourceBridge(ValueRange values) const {
  Operation *op = values.size() == 1 ? values.front().getDefiningOp() : nullptr;
  return op && contains(op) && bridges.at(op).isSource ? op : nullptr;
}

LogicalResult TypeBridges::remap(OpBuilder &builder, Value value, const TypeConverter *converter,
                                 SmallVectorImpl<Value> &results) {
  SmallVector<Type, 2> wanted;
  if (converter && failed(converter->convertType(value.getType(), wanted)))
    return failure();
  if (converter && wanted.empty())
    return success();

  // Follow the replacements to the newest, and remember the newest that has the wanted types.
  ValueRange newest = value, fitting;
  while (true) {
    if (!converter || newest.getTypes() == TypeRange(wanted))
      fitting = newest;
    Operation *bridge = getSourceBridge(newest);
    if (!bridge || bridge->getNumOperands() == 0)
      break;
    newest = bridge->getOperands();
  }
  if (fitting.empty()) {
    Operation *&bridge = lastTargets[newest.front()];
    if (!bridges.contains(bridge) || ValueRange(bridge->getOperands()) != newest ||
        bridge->getResultTypes() != TypeRange(wanted))
      bridge = build(builder, value, newest, wanted, converter, /*isSource=*/false);
    fitting = bridge->getResults();
  }
  append_range(results, fitting);
  return success();
}

void TypeBridges::forget(Operation *op) {
  if (isa<UnrealizedConversionCastOp>(op))
    bridges.erase(op);
  for (Value result : op->getResults())
    lastTargets.erase(result);
}

static LogicalResult reportLiveBridge(Operation *bridge, bool isSource) {
  InFlightDiagnostic error = bridge->emitError();
  if (bridge->getNumOperands() == 0)
    error << "a value of type " << bridge->getResult(0).getType() << " was dropped, but is still used";
  else
    error << "failed to legalize: no " << (isSource ? "source" : "target") << " materialization leads from ("
          << bridge->getOperandTypes() << ") to (" << bridge->getResultTypes() << ")";
  Operation *user = *bridge->user_begin();
  error.attachNote(user->getLoc()) << "it is needed by this '" << user->getName() << "'";
  return error;
}

LogicalResult TypeBridges::resolve(RewriterBase &rewriter, bool materialize) {
  SmallVector<UnrealizedConversionCastOp> casts(numMade);
  for (auto &[op, bridge] : bridges)
    casts[bridge.number] = UnrealizedConversionCastOp(op);
  erase_if(casts, [](UnrealizedConversionCastOp cast) { return !cast; });
  reconcileCasts(rewriter, casts);
  if (!materialize)
    return success();

  for (Operation *cast : casts) {
    Bridge bridge = bridges.at(cast);
    SmallVector<Value> values;
    rewriter.setInsertionPoint(cast);
    if (bridge.converter && !bridge.isSource)
      values = bridge.converter->materializeTargetConversion(rewriter, cast->getLoc(), cast->getResultTypes(),
                                                             cast->getOperands());
    else if (bridge.converter)
      values.push_back(bridge.converter->materializeSourceConversion(
          rewriter, cast->getLoc(), cast->getResult(0).getType(), cast->getOperands()));
    if (values.empty() || !values.front())
      return reportLiveBridge(cast, bridge.isSource);
    rewriter.replaceOp(cast, values);
  }
  return success();
}

/// The cast, at or above `cast` in a chain of casts, whose inputs already have the types of its results.
static Operation *findStartOfRoundTrip(Operation *cast) {
  // Earlier round trips are gone by now, so a longer chain has as many different types, or is a cycle.
  constexpr unsigned kMaxChainLength = 64;
  Operation *link = cast;
  for (unsigned length = 0; length < kMaxChainLength && link->getNumOperands() != 0; ++length) {
    Operation *above = link->getOperand(0).getDefiningOp<UnrealizedConversionCastOp>();
    if (above == cast)
      break;
    if (link->getOperandTypes() == cast->getResultTypes())
      return link;
    if (!above || ValueRange(above->getResults()) != ValueRange(link->getOperands()))
      break;
    link = above;
  }
  return nullptr;
}

void reconcileCasts(RewriterBase &rewriter, SmallVectorImpl<UnrealizedConversionCastOp> &casts) {
  for (Operation *cast : casts)
    if (Operation *start = findStartOfRoundTrip(cast))
      rewriter.replaceAllOpUsesWith(cast, start->getOperands());

  DenseSet<Operation *> living(casts.begin(), casts.end());
  SmallVector<Operation *> suspects(casts.begin(), casts.end());
  while (!suspects.empty()) {
    Operation *cast = suspects.pop_back_val();
    if (!living.contains(cast) || !cast->use_empty())
      continue;
    for (Value input : cast->getOperands())
      suspects.push_back(input.getDefiningOp());
    living.erase(cast);
    rewriter.eraseOp(cast);
  }
  erase_if(casts, [&](Operation *cast) { return !living.contains(cast); });
}

} // namespace detail

void reconcileUnrealizedCasts(ArrayRef<UnrealizedConversionCastOp> casts,
                              SmallVectorImpl<UnrealizedConversionCastOp> *remaining) {
  if (casts.empty())
    return;
  IRRewriter rewriter(casts.front().getContext());
  SmallVector<UnrealizedConversionCastOp> living(casts.begin(), casts.end());
  detail::reconcileCasts(rewriter, living);
  if (remaining)
    append_range(*remaining, living);
}

} // namespace minir
