// Making bridges, looking through them, and getting rid of them.
#include "Transforms/Conversion/TypeBridges.h"

#include "minir/IR/Dominance.h"
#include "minir/Support/SetVector.h"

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
  // It is known as a bridge before the builder's listener hears of it.
  Operation *cast =
      OpBuilder(builder.getContext()).create<UnrealizedConversionCastOp>(old.getLoc(), types, inputs);
  positions[cast] = bridges.size();
  bridges.push_back({cast, converter, isSource});
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(latest);
  return builder.insert(cast);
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
  const Bridge *bridge = op ? find(op) : nullptr;
  return bridge && bridge->isSource ? op : nullptr;
}

Operation *TypeBridges::getTargetBridge(OpBuilder &builder, Value old, ValueRange inputs, TypeRange types,
                                        const TypeConverter *converter) {
  auto [last, isNew] = lastTargets.try_emplace(inputs.front());
  Operation *bridge = isNew ? nullptr : bridges[last->second].op;
  if (bridge && ValueRange(bridge->getOperands()) == inputs && bridge->getResultTypes() == types)
    return bridge;
  last->second = bridges.size();
  return build(builder, old, inputs, types, converter, /*isSource=*/false);
}

static bool haveTypes(ValueRange values, ArrayRef<Type> types) {
  if (values.size() != types.size())
    return false;
  for (size_t i = 0; i < types.size(); ++i)
    if (values[i].getType() != types[i])
      return false;
  return true;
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
    if (!converter || haveTypes(newest, wanted))
      fitting = newest;
    Operation *bridge = getSourceBridge(newest);
    if (!bridge || bridge->getNumOperands() == 0)
      break;
    newest = bridge->getOperands();
  }
  if (fitting.empty())
    fitting = getTargetBridge(builder, value, newest, wanted, converter)->getResults();
  for (size_t i = 0; i < fitting.size(); ++i)
    results.push_back(fitting[i]);
  return success();
}

void TypeBridges::discardFrom(size_t number, RewriterBase &rewriter) {
  for (size_t i = bridges.size(); i > number; --i) {
    if (Operation *op = bridges[i - 1].op) {
      op->dropAllUses();
      rewriter.eraseOp(op);
    }
  }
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
  SmallVector<UnrealizedConversionCastOp> casts;
  for (const Bridge &bridge : bridges)
    if (bridge.op)
      casts.emplace_back(bridge.op);
  reconcileCasts(rewriter, casts);
  if (!materialize)
    return success();

  for (Operation *cast : casts) {
    Bridge bridge = *find(cast);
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
  // Most are of no use by now, or after their round trip is cut short.
  erase_if(casts, [&](Operation *cast) {
    if (Operation *start = cast->use_empty() ? nullptr : findStartOfRoundTrip(cast))
      rewriter.replaceAllOpUsesWith(cast, start->getOperands());
    if (!cast->use_empty())
      return false;
    rewriter.eraseOp(cast);
    return true;
  });

  // The others may have lost their last user since.
  auto isUnused = [](Operation *cast) { return cast->use_empty(); };
  if (none_of(casts, isUnused))
    return;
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
  SmallVector<UnrealizedConversionCastOp> living =
      SetVector<UnrealizedConversionCastOp>(casts.begin(), casts.end()).takeVector();
  detail::reconcileCasts(rewriter, living);
  if (remaining)
    append_range(*remaining, living);
}

} // namespace minir
