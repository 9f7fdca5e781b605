// What the default builder adds to its arguments: result types, default attributes, segment sizes and
// regions.
#include "IR/FieldChecks.h"
#include "minir/IR/Builders.h"
#include "minir/Support/STLExtras.h"

namespace minir {

/// Whether an op's inferReturnTypes is what gives its types, rather than inferOneType.
static bool infersAllTypes(const OpInfo &info) { return info.inferReturnTypes && !info.inferResultType; }

[[gnu::noinline]] static InFlightDiagnostic emitOpErrorAt(Location loc, const OpInfo &info) {
  return emitError(loc) << "'" << OperationName(&info) << "' op ";
}

[[gnu::noinline]] static void reportNoResultType(Location loc, const OpInfo &info) {
  emitOpErrorAt(loc, info) << "has no result type for these operands and attributes";
}

/// Null after an error.
static Type inferOneType(const OpInfo &info, Location loc, ArrayRef<Value> operands,
                         ArrayRef<Attribute> slots) {
  auto emitOpError = [&] { return emitOpErrorAt(loc, info); };
  Type type;
  if (info.inferResultType) {
    if (failed(detail::checkOperandsAndAttrs(info, operands, slots, emitOpError)))
      return nullptr;
    type = info.inferResultType(info, operands, slots.data());
  } else if ((info.traits & trait_bit::SameOperandsAndResultType) && !operands.empty()) {
    type = operands.front().getType();
  } else if (info.soleResult && info.soleResult->fixedType) {
    type = info.soleResult->fixedType(info.context);
  }
  if (!type) [[unlikely]]
    reportNoResultType(loc, info);
  return type;
}

LogicalResult OperationState::inferResultType() {
  const OpInfo &info = name.getInfo();
  SmallVector<Attribute> slots;
  if (info.inferResultType || info.inferReturnTypes) {
    slots.append(info.slotDefaults.begin(), info.slotDefaults.end());
    for (NamedAttribute attribute : attributes)
      if (int slot = info.findSlot(attribute.getName()); slot >= 0)
        slots[slot] = attribute.getValue();
    if (properties)
      properties->forEach(getContext(), [&](unsigned slot, Attribute value) {
        if (value)
          slots[slot] = value;
      });
  }

  if (!infersAllTypes(info)) {
    Type type = inferOneType(info, location, operands, slots);
    if (type)
      types.push_back(type);
    return success(bool(type));
  }
  auto emitOpError = [&] { return emitOpErrorAt(location, info); };
  if (failed(detail::checkOperandsAndAttrs(info, operands, slots, emitOpError)))
    return failure();
  if (failed(info.inferReturnTypes(getContext(), location, operands, attributes.getDictionary(getContext()),
                                   {&info, slots.data()}, regions, types))) {
    reportNoResultType(location, info);
    return failure();
  }
  return success();
}

[[noreturn, gnu::noinline]] static void reportUninferredType(const OpInfo &info) {
  reportFatalError("cannot build '" + info.name.str() + "': its result type cannot be inferred");
}

void detail::completeState(OperationState &state, SegmentSizes &segments) {
  const OpInfo &info = state.name.getInfo();
  if ((info.traits & trait_bit::AttrSizedOperandSegments) && !state.attributes.get(kOperandSegmentSizes)) {
    segments.resize(count_if(
        info.fields, [](const OpField &field) { return getGroup(field.kind) == FieldGroup::Operand; }));
    state.setOperandSegmentSizes(segments);
  }
  while (state.regions.size() < info.counts[unsigned(FieldGroup::Region)].least)
    state.addRegion();
  if (state.types.empty() && info.canInferResultType() && failed(state.inferResultType()))
    reportUninferredType(info);
}

void detail::reportMissingResultType(const OpInfo &info) {
  reportFatalError("cannot build '" + info.name.str() +
                   "' without the type of its result: pass it after the location, or give the op an "
                   "inferResultType");
}

SmallVector<Region *, 2> detail::listRegions(Operation *op, RegionRange others,
                                             std::optional<FieldPlace> place) {
  SmallVector<Region *, 2> all(others);
  if (op)
    for (Region &region : op->getRegions())
      all.push_back(&region);
  return place ? SmallVector<Region *, 2>(selectField(RegionRange(all), *place, kEmptySlots)) : all;
}

/// What `buildFields` makes of the same parts.
[[gnu::noinline]] static Operation *createThroughState(Location loc, const OpInfo &info,
                                                       const detail::PlainParts &parts) {
  OperationState state(loc, OperationName(&info));
  detail::SegmentSizes segments;
  if (parts.type)
    state.types.push_back(parts.type);
  for (Value operand : parts.operands) {
    segments.push_back(operand ? 1 : 0);
    if (operand)
      state.operands.push_back(operand);
  }
  for (size_t slot = 0; slot < parts.slots.size(); ++slot)
    state.addAttribute(info.slotNames[slot], parts.slots[slot]);
  detail::completeState(state, segments);
  detail::requireResultTypes(state);
  return Operation::create(state);
}

[[gnu::flatten]] Operation *detail::makePlainOp(Location loc, const OpInfo &info, PlainParts &parts) {
  bool isUsual = parts.slots.size() == info.slotDefaults.size() && !infersAllTypes(info);
  for (Value operand : parts.operands)
    isUsual &= operand && operand.getType(); // Asking for the type stops if the value was erased.
  if (!isUsual) [[unlikely]]
    return createThroughState(loc, info, parts);

  const Attribute *defaultValue = info.slotDefaults.data();
  for (Attribute &slot : parts.slots) {
    if (!slot)
      slot = *defaultValue;
    ++defaultValue;
  }
  if (!parts.type && info.canInferResultType()) {
    parts.type = inferOneType(info, loc, parts.operands, parts.slots);
    if (!parts.type)
      reportUninferredType(info);
  }
  if (!parts.type && info.soleResult) [[unlikely]]
    reportMissingResultType(info);
  return Operation::allocate(loc, info, {&parts.type, parts.type ? size_t(1) : 0}, parts.operands,
                             parts.slots.data(), {}, 0);
}

} // namespace minir
