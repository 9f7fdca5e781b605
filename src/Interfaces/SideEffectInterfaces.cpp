// Questions about an op's effects.
#include "minir/Interfaces/SideEffectInterfaces.h"

#include "minir/IR/Matchers.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir {

using MemoryEffects::EffectInstance;

/// Whether `op`, with what is nested in it, has only known effects, and `accept` takes each.
static bool allEffects(Operation *op, function_ref<bool(const EffectInstance &)> accept) {
  if (op->hasTrait<NoMemoryEffect>())
    return true;
  bool isRecursive = op->hasTrait<RecursiveMemoryEffects>();
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<EffectInstance> effects;
    interface.getEffects(effects);
    for (const EffectInstance &effect : effects)
      if (!accept(effect))
        return false;
  } else if (!isRecursive) {
    return false;
  }
  if (isRecursive)
    for (Block &block : op->getBlocks())
      if (block.getNumOpsWithPossibleEffects() != 0)
        for (Operation &nested : block)
          if (!allEffects(&nested, accept))
            return false;
  return true;
}

bool MemoryEffectOpInterface::hasEffectIf(bool (*test)(const MemoryEffects::Effect *)) const {
  SmallVector<EffectInstance> effects;
  getEffects(effects);
  for (const EffectInstance &effect : effects)
    if (test(effect.getEffect()))
      return true;
  return false;
}

LogicalResult collectEffects(Operation *op, SmallVectorImpl<EffectInstance> &effects) {
  return success(allEffects(op, [&](const EffectInstance &effect) {
    effects.push_back(effect);
    return true;
  }));
}

std::optional<SmallVector<EffectInstance>> getEffectsRecursively(Operation *op) {
  SmallVector<EffectInstance> effects;
  return failed(collectEffects(op, effects)) ? std::nullopt : std::optional(std::move(effects));
}

bool isMemoryEffectFree(Operation *op) {
  return allEffects(op, [](const EffectInstance &) { return false; });
}

bool isMemoryEffectFree(Block &block) {
  if (block.getNumOpsWithPossibleEffects() != 0)
    for (Operation &op : block)
      if (!isMemoryEffectFree(&op))
        return false;
  return true;
}

static bool hasDynamicShape(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && !shaped.hasStaticShape();
}

bool FallibleOpInterface::mayFailByDefault() const {
  return any_of(getOperandTypes(), [](Type type) { return type.isIndex() || hasDynamicShape(type); }) ||
         any_of(getResultTypes(), hasDynamicShape);
}

/// Any integer but a constant may be poison, as an oversized shift gives.
static bool mayBePoison(Value value) {
  return value.getType().isIntOrIndex() && !isa_and_present<IntegerAttr>(getConstantValue(value));
}

/// To branch on poison is an error, and so is to choose by it between anything but numbers.
static bool mayDecideByPoison(Operation *op) {
  bool choosesWholes = op->hasTrait<Elementwise>() &&
                       any_of(op->getResultTypes(), [](Type type) { return !type.isIntOrIndexOrFloat(); });
  return (choosesWholes || isa<RegionBranchOpInterface>(op)) && any_of(op->getOperands(), mayBePoison);
}

static bool mayFailItself(Operation *op) {
  if (mayDecideByPoison(op))
    return true;
  if (auto fallible = dyn_cast<FallibleOpInterface>(op))
    return fallible.mayFail();
  // The operands of an elementwise op must agree in shape.
  return op->hasTrait<Elementwise>() && op->getNumOperands() > 1 &&
         any_of(op->getOperandTypes(), hasDynamicShape);
}

static bool isSpeculatable(Operation *op, bool failureMatters) {
  if (failureMatters && mayFailItself(op))
    return false;
  auto conditional = dyn_cast<ConditionallySpeculatable>(op);
  auto answer = conditional ? conditional.getSpeculatability() : Speculation::NotSpeculatable;
  if (answer != Speculation::RecursivelySpeculatable)
    return answer == Speculation::Speculatable;
  for (Block &block : op->getBlocks())
    for (Operation &nested : block)
      if (!isSpeculatable(&nested, failureMatters))
        return false;
  return true;
}

bool isSpeculatable(Operation *op) { return isSpeculatable(op, /*failureMatters=*/true); }

bool isPureButForFailure(Operation *op) {
  return isMemoryEffectFree(op) && isSpeculatable(op, /*failureMatters=*/false);
}

bool wouldOpBeTriviallyDead(Operation *op) {
  if (op->getInfo().traits & (trait_bit::IsTerminator | trait_bit::Symbol))
    return false;
  if (op->hasTrait<NoMemoryEffect>())
    return true;
  return allEffects(op, [op](const EffectInstance &effect) {
    if (isa<MemoryEffects::Read>(effect.getEffect()))
      return true;
    Operation *source = effect.getValue() ? effect.getValue().getDefiningOp() : nullptr;
    return isa<MemoryEffects::Allocate>(effect.getEffect()) && source && op->isAncestor(source);
  });
}

void MemoryEffectOpInterface::getEffectsOnValue(
    Value value, SmallVectorImpl<MemoryEffects::EffectInstance> &effects) const {
  SmallVector<MemoryEffects::EffectInstance> all;
  getEffects(all);
  for (const MemoryEffects::EffectInstance &effect : all)
    if (effect.getValue() == value)
      effects.push_back(effect);
}

} // namespace minir
