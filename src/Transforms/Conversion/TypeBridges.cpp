// Looking replacements up, making bridges, and getting rid of them.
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

Operation *TypeBridges::build(Value old, ValueRange inputs, TypeRange types, const TypeConverter *converter,
                              bool isSource) {
  Value latest = getNewest(inputs.empty() ? old : inputs.front());
  for (size_t i = 1; i < inputs.size(); ++i)
    if (Value input = getNewest(inputs[i]); input != latest && isDefinedBefore(latest, input))
      latest = input;
  OpBuilder builder(old.getContext(), &journal);
  builder.setInsertionPointAfterValue(latest);
  Operation *cast = builder.create<UnrealizedConversionCastOp>(old.getLoc(), types, inputs);
  journal.positions[cast] = bridges.size();
  bridges.push_back({cast, converter, isSource});
  journal.onUndo([this] { bridges.pop_back(); });
  return cast;
}

Value TypeBridges::leadBack(Value old, ValueRange replacements, const TypeConverter *converter) {
  return build(old, replacements, old.getType(), converter, /*isSource=*/true)->getResult(0);
}

Value TypeBridges::getNewest(Value value) const {
  while (Value next = mapping.lookupOrNull(value))
    value = next;
  return value;
}

void TypeBridges::replace(Value old, ValueRange replacements, const TypeConverter *converter) {
  for (Value replacement : replacements)
    old.getContext()->getImpl().noteReplacement(old, replacement);
  Value to = replacements.size() == 1 ? replacements.front() : Value();
  Value newest = to ? getNewest(to) : Value();
  if (replacements.size() > 1) {
    to = leadBack(old, replacements, converter);
  } else if (!to || newest == old) {
    if (old.use_empty())
      return;
    to = leadBack(old, {}, converter);
  } else if (newest.getType() == to.getType()) {
    to = newest; // This keeps a long line of folds from making each look-up as long.
  }
  mapping.map(old, to);
  replaced.push_back({old, converter});
  journal.onUndo([this] { mapping.erase(replaced.pop_back_val().old); });
  if (isEager)
    redirectUsesOf(old, converter);
}

/// Goes from values to what they were replaced by. False if nothing has replaced them.
bool TypeBridges::stepForward(SmallVectorImpl<Value> &values) const {
  bool hasChanged = false;
  for (size_t i = 0; i < values.size(); ++i) {
    if (Value next = mapping.lookupOrNull(values[i])) {
      values[i] = next;
      hasChanged = true;
    }
    Operation *op = values[i].getDefiningOp();
    const Bridge *bridge = op ? find(op) : nullptr;
    if (bridge && bridge->isSource && op->getNumOperands() != 0) {
      values.erase(values.begin() + i);
      values.insert(values.begin() + i, op->operand_begin(), op->operand_end());
      i += op->getNumOperands() - 1;
      hasChanged = true;
    }
  }
  return hasChanged;
}

Operation *TypeBridges::getTargetBridge(Value old, ValueRange inputs, TypeRange types,
                                        const TypeConverter *converter) {
  auto [last, isNew] = lastTargets.try_emplace(inputs.front());
  if (!isNew && last->second < bridges.size()) {
    Operation *bridge = bridges[last->second].op;
    if (ValueRange(bridge->getOperands()) == inputs && bridge->getResultTypes() == types &&
        !journal.isDoomed(bridge))
      return bridge;
  }
  last->second = bridges.size();
  return build(old, inputs, types, converter, /*isSource=*/false);
}

static bool haveTypes(ArrayRef<Value> values, ArrayRef<Type> types) {
  if (values.size() != types.size())
    return false;
  for (size_t i = 0; i < types.size(); ++i)
    if (values[i].getType() != types[i])
      return false;
  return true;
}

LogicalResult TypeBridges::remap(Value value, const TypeConverter *converter,
                                 SmallVectorImpl<Value> &results) {
  if (!converter && bridges.empty()) { // Then no value has become several.
    results.push_back(getNewest(value));
    return success();
  }
  SmallVector<Type, 2> wanted;
  if (converter && failed(converter->convertType(value.getType(), wanted)))
    return failure();
  if (converter && wanted.empty())
    return success();

  // Follow the replacements to the newest, and keep the newest that have the wanted types.
  size_t start = results.size();
  SmallVector<Value, 2> newest = {value};
  do {
    if (!converter || haveTypes(newest, wanted)) {
      results.truncate(start);
      for (Value each : newest)
        results.push_back(each);
    }
  } while (stepForward(newest));
  if (results.size() == start)
    append_range(results, getTargetBridge(value, newest, wanted, converter)->getResults());
  return success();
}

/// Gives `to` to the users of `from`, but for the doomed ones.
static void redirectLivingUses(Journal &journal, Value from, Value to) {
  // What replaces a block's argument may be computed from it, and those uses stay.
  Operation *source = isa<BlockArgument>(from) ? to.getDefiningOp() : nullptr;
  for (OpOperand &use : make_early_inc_range(from.getUses())) {
    prefetchNeighbours(&use, /*isBackwards=*/false);
    Operation *user = use.getOwner();
    bool comesFirst = source && user->getBlock() == source->getBlock() && !source->isBeforeInBlock(user);
    if (!comesFirst && !journal.isDoomed(user))
      journal.setUse(use, to);
  }
}

void TypeBridges::redirectUsesOf(Value old, const TypeConverter *converter) {
  if (!journal.findLivingUser(old))
    return;
  Value newest = getNewest(old);
  prefetchNeighbours(newest.getImpl(), /*isBackwards=*/false);
  redirectLivingUses(journal, old,
                     newest.getType() == old.getType() ? newest : leadBack(old, newest, converter));
}

void TypeBridges::redirectUses() {
  for (auto [old, converter] : replaced) {
    prefetchNeighbours(old.getImpl(), /*isBackwards=*/false);
    redirectUsesOf(old, converter);
  }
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

static Operation *findLivingUserOf(Journal &journal, Operation *op) {
  for (Value result : op->getResults())
    if (Operation *user = journal.findLivingUser(result))
      return user;
  return nullptr;
}

/// Cuts round trips short, and dooms those of `casts` that are then unused, with the casts that only fed
/// them.
static void reconcileCasts(Journal &journal, SmallVector<Operation *, 0> casts) {
  for (Operation *cast : casts) {
    prefetchNeighbours(cast, /*isBackwards=*/false);
    if (Operation *start = journal.isDoomed(cast) ? nullptr : findStartOfRoundTrip(cast))
      for (unsigned i = 0; i < cast->getNumResults(); ++i)
        redirectLivingUses(journal, cast->getResult(i), start->getOperand(i));
  }

  while (!casts.empty()) {
    Operation *cast = casts.pop_back_val();
    prefetchNeighbours(cast, /*isBackwards=*/true);
    if (journal.isDoomed(cast) || findLivingUserOf(journal, cast))
      continue;
    journal.doom(cast);
    for (Value input : cast->getOperands())
      if (auto above = input.getDefiningOp<UnrealizedConversionCastOp>())
        casts.push_back(above);
  }
}

static LogicalResult reportLiveBridge(Operation *bridge, bool isSource, Operation *user) {
  InFlightDiagnostic error = bridge->emitError()
                             << "failed to legalize unresolved materialization from ("
                             << bridge->getOperandTypes() << ") to (" << bridge->getResultTypes()
                             << ") that remained live after conversion: ";
  if (bridge->getNumOperands() == 0)
    error << "the value was dropped, but is still used";
  else
    error << "no " << (isSource ? "source" : "target") << " materialization leads there";
  error.attachNote(user->getLoc()) << "see existing live user here: '" << user->getName() << "'";
  return error;
}

LogicalResult TypeBridges::resolve(bool materialize) {
  SmallVector<Operation *, 0> casts;
  casts.reserve(bridges.size());
  for (const Bridge &bridge : bridges)
    casts.push_back(bridge.op);
  reconcileCasts(journal, std::move(casts));
  if (!materialize)
    return success();

  for (auto [cast, converter, isSource] : bridges) {
    prefetchNeighbours(cast, /*isBackwards=*/false);
    if (journal.isDoomed(cast))
      continue;
    OpBuilder builder(cast, &journal);
    SmallVector<Value> values;
    if (converter && isSource)
      values.push_back(converter->materializeSourceConversion(
          builder, cast->getLoc(), cast->getResult(0).getType(), cast->getOperands()));
    else if (converter)
      values = converter->materializeTargetConversion(builder, cast->getLoc(), cast->getResultTypes(),
                                                      cast->getOperands());
    if (values.empty() || !values.front()) {
      if (Operation *user = findLivingUserOf(journal, cast))
        return reportLiveBridge(cast, isSource, user);
    } else {
      for (unsigned i = 0; i < values.size(); ++i)
        redirectLivingUses(journal, cast->getResult(i), values[i]);
    }
    journal.doom(cast);
  }
  return success();
}

} // namespace detail

void reconcileUnrealizedCasts(ArrayRef<UnrealizedConversionCastOp> casts,
                              SmallVectorImpl<UnrealizedConversionCastOp> *remaining) {
  if (casts.empty())
    return;
  detail::Journal journal(casts.front().getContext(), /*audience=*/nullptr);
  detail::reconcileCasts(journal, {casts.begin(), casts.end()});
  if (remaining)
    for (UnrealizedConversionCastOp cast : SetVector<UnrealizedConversionCastOp>(casts.begin(), casts.end()))
      if (!journal.isDoomed(cast))
        remaining->push_back(cast);
  journal.commit();
}

} // namespace minir
