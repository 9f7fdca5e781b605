// The builder that every op gets from its fields.
//
// Each argument goes where its C++ type says: types become results, values operands, blocks successors, a
// list of named attributes is added as it is, and anything else fills the next attribute field.
#pragma once

#include "minir/IR/detail/OpFields.h"

namespace minir {
class OpBuilder;

namespace detail {

using SegmentSizes = SmallVector<int32_t, 4>;

/// Adds what the arguments left out: operand segment sizes, regions and an inferred result type.
void completeState(OperationState &state, SegmentSizes &segments);

[[noreturn]] void reportMissingResultType(const OpInfo &info);
inline void requireResultTypes(const OperationState &state) {
  const OpInfo &info = state.name.getInfo();
  if (state.types.size() < info.counts[unsigned(FieldGroup::Result)].least) [[unlikely]]
    reportMissingResultType(info);
}

template <class T, class... Targets>
inline constexpr bool convertsToAny = (std::is_convertible_v<T, Targets> || ...);
template <class T>
inline constexpr bool isAttributeArgument =
    std::is_convertible_v<T, Attribute> ||
    !convertsToAny<T, Value, Type, ValueRange, TypeRange, Block *, BlockRange, ArrayRef<NamedAttribute>>;
template <class T>
inline constexpr bool isValueArgument = !isAttributeArgument<T> && std::is_convertible_v<T, Value>;

template <class OpT, unsigned Slot>
using SlotClass = typename decltype(OpT::getSlotClass(SlotTag<Slot>()))::type;

template <class OpT, unsigned Slot> void addArguments(OperationState &, SegmentSizes &) {}

template <class OpT, unsigned Slot, class First, class... Rest>
void addArguments(OperationState &state, SegmentSizes &segments, const First &first, const Rest &...rest) {
  constexpr bool isAttribute = isAttributeArgument<First>;
  if constexpr (isAttribute && !requires { OpT::getSlotClass(SlotTag<Slot>()); }) {
    static_assert(kNever<First>,
                  "no `build` of the op takes these arguments, and one of them is neither a type, "
                  "a value nor a block, nor is there an attribute field left for it");
  } else if constexpr (isAttribute) {
    state.addAttribute(state.name.getAttributeNames()[Slot],
                       wrapAttr<SlotClass<OpT, Slot>>(state.getContext(), first));
  } else if constexpr (std::is_convertible_v<First, Value>) {
    Value value = first;
    segments.push_back(value ? 1 : 0);
    if (value)
      state.operands.push_back(value);
  } else if constexpr (std::is_convertible_v<First, ValueRange>) {
    segments.push_back(ValueRange(first).size());
    state.addOperands(first);
  } else if constexpr (std::is_convertible_v<First, TypeRange>) {
    state.addTypes(first);
  } else if constexpr (std::is_convertible_v<First, ArrayRef<NamedAttribute>>) {
    state.addAttributes(first);
  } else {
    state.addSuccessors(first);
  }
  addArguments<OpT, Slot + isAttribute>(state, segments, rest...);
}

template <class OpT, class... Args> void buildFields(OperationState &state, const Args &...args) {
  SegmentSizes segments;
  addArguments<OpT, 0>(state, segments, args...);
  completeState(state, segments);
}

template <class OpT, class... Args>
concept HasBuildFor = requires(OpBuilder &builder, OperationState &state, Args &&...args) {
  OpT::build(builder, state, std::forward<Args>(args)...);
};

/// Uses one of the op's own `build` functions if one fits.
template <class OpT, class... Args> void buildOp(OpBuilder &builder, OperationState &state, Args &&...args) {
  if constexpr (HasBuildFor<OpT, Args...>) {
    OpT::build(builder, state, std::forward<Args>(args)...);
  } else {
    buildFields<OpT>(state, args...);
    requireResultTypes(state);
  }
}

/// Goes by the class that declared the op, which for helpers such as ConstantIndexOp is a base of `OpT`.
template <class OpT> const OpInfo &getInfoOf(MLIRContext *context) {
  return context->getOpInfo<typename OpT::ConcreteOp>();
}

// A short cut. Most ops are *plain*: a fixed number of operands and attributes, at most one result, and
// nothing else. Their arguments go straight into arrays of the right size, which halves the cost of making
// one. The op is the same as through an OperationState.

struct PlainParts {
  Type type; ///< Null if it is to be inferred, or there is no result.
  MutableArrayRef<Value> operands;
  MutableArrayRef<Attribute> slots; ///< Null for a default.
};

template <class OpT> consteval size_t countFields(FieldKind first, FieldKind last) {
  size_t count = 0;
  for (FieldKind kind : OpT::kFieldKinds)
    count += kind >= first && kind <= last;
  return count;
}
template <class OpT>
inline constexpr size_t kNumSingleOperands = countFields<OpT>(FieldKind::Operand, FieldKind::Operand);
template <class OpT>
inline constexpr size_t kNumAttrFields = countFields<OpT>(FieldKind::Attr, FieldKind::DefaultAttr);

/// A generated op spells its default builders out, and says so. They only convert what is no attribute yet.
template <class OpT, class... Args>
concept UsesDefaultBuilder =
    !HasBuildFor<OpT, Args...> || (std::is_same_v<typename OpT::WithOnlyDefaultBuilders, OpT> &&
                                   (convertsToAny<Args, Attribute, Value, Type> && ...));

/// Whether `OpT` is plain, and the arguments are all its operands, some attributes and perhaps a type.
template <class OpT, class... Args> consteval bool takesShortCut() {
  if constexpr (requires { OpT::kFieldKinds; }) {
    size_t numResults = countFields<OpT>(FieldKind::Result, FieldKind::Result);
    size_t numValues = (0 + ... + isValueArgument<Args>), numAttrs = (0 + ... + isAttributeArgument<Args>),
           numTypes = (0 + ... + (!isAttributeArgument<Args> && std::is_convertible_v<Args, Type>));
    return kNumSingleOperands<OpT> + kNumAttrFields<OpT> + numResults == std::size(OpT::kFieldKinds) &&
           numValues + numAttrs + numTypes == sizeof...(Args) && numValues == kNumSingleOperands<OpT> &&
           numAttrs <= kNumAttrFields<OpT> && numTypes <= numResults;
  }
  return false;
}

template <class OpT, unsigned Operand, unsigned Slot> void placeArguments(MLIRContext *, PlainParts &) {}

template <class OpT, unsigned Operand, unsigned Slot, class First, class... Rest>
void placeArguments(MLIRContext *context, PlainParts &parts, const First &first, const Rest &...rest) {
  if constexpr (isAttributeArgument<First>)
    parts.slots[Slot] = wrapAttr<SlotClass<OpT, Slot>>(context, first);
  else if constexpr (isValueArgument<First>)
    parts.operands[Operand] = first;
  else
    parts.type = first;
  placeArguments<OpT, Operand + isValueArgument<First>, Slot + isAttributeArgument<First>>(context, parts,
                                                                                           rest...);
}

template <class OpT, class... Args>
MINIR_ALWAYS_INLINE inline Operation *makeOpByShortCut(MLIRContext *context, Location loc,
                                                       const Args &...args) {
  constexpr size_t kNumOperands = kNumSingleOperands<OpT>, kNumSlots = kNumAttrFields<OpT>;
  Value operands[kNumOperands + 1]; // An array cannot be empty.
  Attribute slots[kNumSlots + 1];
  PlainParts parts = {Type(), {operands, kNumOperands}, {slots, kNumSlots}};
  placeArguments<OpT, 0, 0>(context, parts, args...);
  return makePlainOp(loc, getInfoOf<OpT>(context), parts);
}

/// Makes an op that is in no block: its parts are gathered in a state, and the op is made from that.
template <class OpT, class... Args>
inline Operation *makeOp(OpBuilder &builder, MLIRContext *context, Location loc, Args &&...args) {
  if constexpr (UsesDefaultBuilder<OpT, Args...> && takesShortCut<OpT, std::remove_cvref_t<Args>...>()) {
    return makeOpByShortCut<OpT>(context, loc, args...);
  } else {
    OperationState state(loc, OperationName(&getInfoOf<OpT>(context)));
    buildOp<OpT>(builder, state, std::forward<Args>(args)...);
    return Operation::create(state);
  }
}

} // namespace detail
} // namespace minir
