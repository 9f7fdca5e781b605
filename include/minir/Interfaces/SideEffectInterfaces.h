// What an op does to memory, and so whether it may be removed, merged or moved.
//
// An op says so by a trait (Pure, NoMemoryEffect, RecursiveMemoryEffects) or by MemoryEffectOpInterface. An
// op that says nothing may do anything.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {
namespace SideEffects {
/// MLIR divides memory into resources. minir has one memory, so an effect on any counts for all.
struct DefaultResource {
  static DefaultResource *get() { return nullptr; }
};
using AutomaticAllocationScopeResource = DefaultResource;
} // namespace SideEffects

namespace MemoryEffects {

/// One of four constants, compared by address or tested with isa<Read>(effect).
struct Effect {
  enum Kind { kAllocate, kFree, kRead, kWrite } kind;
};

template <Effect::Kind K> struct EffectOfKind : Effect {
  static bool classof(const Effect *effect) { return effect->kind == K; }
  static const Effect *get() {
    static constexpr Effect effect = {K};
    return &effect;
  }
};
using Allocate = EffectOfKind<Effect::kAllocate>;
using Free = EffectOfKind<Effect::kFree>;
using Read = EffectOfKind<Effect::kRead>;
using Write = EffectOfKind<Effect::kWrite>;

/// An effect on a buffer, or, without a value, on unknown memory: `effects.emplace_back(Read::get(),
/// getMemref())`.
class EffectInstance {
public:
  EffectInstance(const Effect *effect, Value value = nullptr) : effect(effect), value(value) {}
  EffectInstance(const Effect *effect, OpOperand *operand) : EffectInstance(effect, operand->get()) {}
  EffectInstance(const Effect *effect, SideEffects::DefaultResource *) : EffectInstance(effect) {}
  template <class Subject>
  EffectInstance(const Effect *effect, Subject subject, SideEffects::DefaultResource *)
      : EffectInstance(effect, subject) {}
  template <class Subject>
  EffectInstance(const Effect *effect, Subject subject, int /*stage*/, bool /*isOnFullRegion*/,
                 SideEffects::DefaultResource * = nullptr)
      : EffectInstance(effect, subject) {}
  const Effect *getEffect() const { return effect; }
  Value getValue() const { return value; }

private:
  const Effect *effect;
  Value value;
};

} // namespace MemoryEffects

namespace SideEffects {
template <std::same_as<MemoryEffects::Effect>> using EffectInstance = MemoryEffects::EffectInstance;
}

struct MemoryEffectOpInterface : OpInterface<MemoryEffectOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((void, getEffects, SmallVectorImpl<MemoryEffects::EffectInstance> &));

  static constexpr uint64_t kFollowsFromTraitBits = trait_bit::NoMemoryEffect;
  struct ByTraits : OpState {
    using OpState::OpState;
    void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) const {}
  };
  template <class OpT> // NOLINTNEXTLINE(misc-redundant-expression): it overlooks the template arguments.
  requires(OpT::template listsTrait<Pure>() || OpT::template listsTrait<NoMemoryEffect>())
      MemoryEffectOpInterface(OpT op)
      : OpInterface(op.getOperation()) {}

  bool hasNoEffect() const {
    return !hasEffectIf([](const MemoryEffects::Effect *) { return true; });
  }
  template <class E> bool hasEffect() const { return hasEffectIf(E::classof); }
  void getEffectsOnValue(Value value, SmallVectorImpl<MemoryEffects::EffectInstance> &effects) const;
  template <class E> std::optional<MemoryEffects::EffectInstance> getEffectOnValue(Value value) const {
    SmallVector<MemoryEffects::EffectInstance> effects;
    getEffectsOnValue(value, effects);
    for (const auto &effect : effects)
      if (E::classof(effect.getEffect()))
        return effect;
    return std::nullopt;
  }
  template <class E> bool onlyHasEffect() const {
    return hasEffect<E>() &&
           !hasEffectIf([](const MemoryEffects::Effect *effect) { return !E::classof(effect); });
  }

private:
  bool hasEffectIf(bool (*test)(const MemoryEffects::Effect *)) const;
};

namespace Speculation {
enum Speculatability { NotSpeculatable, Speculatable, RecursivelySpeculatable };
}

/// For ops that are harmless to run early only in some cases, such as a division by a constant other than
/// zero.
struct ConditionallySpeculatable : OpInterface<ConditionallySpeculatable> {
  using OpInterface::OpInterface;
  MINIR_METHODS((Speculation::Speculatability, getSpeculatability));

  static constexpr uint64_t kFollowsFromTraitBits =
      trait_bit::AlwaysSpeculatable | trait_bit::RecursivelySpeculatable;
  struct ByTraits : OpState {
    using OpState::OpState;
    Speculation::Speculatability getSpeculatability() const {
      return getOperation()->hasTrait<RecursivelySpeculatable>() ? Speculation::RecursivelySpeculatable
                                                                 : Speculation::Speculatable;
    }
  };
};

/// For ops without effects that stop the program on bad operands, such as a subscript that is out of bounds
/// or sizes that disagree. MLIR calls them pure, and so lets them fail on behalf of code that never runs.
struct FallibleOpInterface : OpInterface<FallibleOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((bool, mayFail));
  /// Whether there is something that the verifier could not check: a dynamic size, or an `index` operand.
  bool mayFailByDefault() const;
};

/// Appends the effects of `op` and all that is nested in it. Fails if some are unknown.
MINIR_OWN LogicalResult collectEffects(Operation *op,
                                       SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
std::optional<SmallVector<MemoryEffects::EffectInstance>> getEffectsRecursively(Operation *op);
/// Whether `op` itself states one of these effects, on `value` if one is given.
template <class... Effects> bool hasEffect(Operation *op, Value value = nullptr) {
  auto stated = dyn_cast<MemoryEffectOpInterface>(op);
  return stated &&
         ((value ? stated.getEffectOnValue<Effects>(value).has_value() : stated.hasEffect<Effects>()) || ...);
}
template <class Effect> bool hasSingleEffect(Operation *op, Value value = nullptr) {
  return hasEffect<Effect>(op, value) && MemoryEffectOpInterface(op).onlyHasEffect<Effect>();
}

bool isMemoryEffectFree(Operation *op);
/// Whether all ops of the block are. It takes constant time if each has the trait NoMemoryEffect.
bool isMemoryEffectFree(Block &block);
/// Whether it is harmless to run the op where it would not have run.
bool isSpeculatable(Operation *op);
inline bool isPure(Operation *op) { return isMemoryEffectFree(op) && isSpeculatable(op); }

/// Like `isPure`, for an op that is sure to run anyway: it may then fail as well sooner as later.
bool isPureButForFailure(Operation *op);

/// Whether the op could be erased if its results had no uses: it is no terminator or symbol, and at most
/// reads memory or allocates its own results.
bool wouldOpBeTriviallyDead(Operation *op);
inline bool isOpTriviallyDead(Operation *op) { return op->use_empty() && wouldOpBeTriviallyDead(op); }

} // namespace minir
