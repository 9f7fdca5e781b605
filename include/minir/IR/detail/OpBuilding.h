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

template <class OpT, unsigned Slot> void addArguments(OperationState &, SegmentSizes &) {}

template <class OpT, unsigned Slot, class First, class... Rest>
void addArguments(OperationState &state, SegmentSizes &segments, const First &first, const Rest &...rest) {
  constexpr bool isSingle = std::is_convertible_v<First, Value> || std::is_convertible_v<First, Type>;
  constexpr bool isAttribute =
      std::is_convertible_v<First, Attribute> ||
      !(isSingle || std::is_convertible_v<First, ValueRange> || std::is_convertible_v<First, TypeRange> ||
        std::is_convertible_v<First, Block *> || std::is_convertible_v<First, BlockRange> ||
        std::is_convertible_v<First, ArrayRef<NamedAttribute>>);
  if constexpr (isAttribute && !requires { OpT::getSlotClass(SlotTag<Slot>()); }) {
    static_assert(kNever<First>,
                  "no `build` of the op takes these arguments, and one of them is neither a type, "
                  "a value nor a block, nor is there an attribute field left for it");
  } else if constexpr (isAttribute) {
    using Constraint = typename decltype(OpT::getSlotClass(SlotTag<Slot>()))::type;
    state.addAttribute(state.name.getAttributeNames()[Slot], wrapAttr<Constraint>(state.getContext(), first));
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

/// Uses one of the op's own `build` functions if one fits.
template <class OpT, class... Args> void buildOp(OpBuilder &builder, OperationState &state, Args &&...args) {
  if constexpr (requires { OpT::build(builder, state, std::forward<Args>(args)...); })
    OpT::build(builder, state, std::forward<Args>(args)...);
  else
    buildFields<OpT>(state, args...);
}

} // namespace detail
} // namespace minir
