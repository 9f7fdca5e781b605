// Op names, attribute lists, and the state from which an op is made.
#include "minir/IR/OperationSupport.h"

#include "IR/ContextImpl.h"
#include "IR/FieldChecks.h"
#include "minir/IR/detail/OpBuilding.h"
#include "minir/Support/STLExtras.h"

namespace minir {

void OpInfo::addInterface(TypeID interface, const void *table) {
  if (const auto *known = findInterface(interface))
    interfaces[known - interfaces.begin()].second = table;
  else
    interfaces.emplace_back(interface, table);
}

int OpInfo::findSlot(StringRef attrName) const {
  for (size_t slot = 0; slot < slotNames.size(); ++slot) {
    StringRef slotName = slotNames[slot].getValue();
    if (slotName.size() == attrName.size() && (slotName.data() == attrName.data() || slotName == attrName))
      return int(slot);
  }
  return -1;
}

OperationName::OperationName(StringRef name, MLIRContext *context)
    : info(&context->getImpl().getOrCreateOpInfo(name, context)) {}

StringRef OperationName::getDialectNamespace() const { return getStringRef().split('.').first; }
StringRef OperationName::stripDialect() const { return getStringRef().split('.').second; }

void NamedAttrList::append(StringRef name, Attribute value) {
  append(StringAttr::get(value.getContext(), name), value);
}

Attribute NamedAttrList::get(StringRef name) const {
  for (size_t i = size(); i-- > 0;)
    if ((*this)[i].getName() == name)
      return (*this)[i].getValue();
  return nullptr;
}

Attribute NamedAttrList::set(StringRef name, Attribute value) {
  for (NamedAttribute &attribute : reverse(*this)) {
    if (attribute.getName() == name) {
      Attribute old = attribute.getValue();
      attribute.setValue(value);
      return old;
    }
  }
  // As in MLIR, a list that is sorted stays so.
  auto *position = is_sorted(*this) ? minir::lower_bound(*this, name) : end();
  insert(position, NamedAttribute(name, value));
  return nullptr;
}

Attribute NamedAttrList::erase(StringRef name) {
  Attribute old = get(name);
  size_t numKept = 0;
  for (NamedAttribute attribute : *this)
    if (attribute.getName() != name)
      (*this)[numKept++] = attribute;
  truncate(numKept);
  return old;
}

OperationState::OperationState(Location location, OperationName name, ValueRange operands, TypeRange types,
                               ArrayRef<NamedAttribute> attributes, BlockRange successors)
    : OperationState(location, name) {
  addOperands(operands);
  addTypes(types);
  addAttributes(attributes);
  addSuccessors(successors);
}

OperationState::~OperationState() {
  for (Region *region : regions)
    delete region;
}

void OperationState::addOperands(ValueRange values) { operands.append(values.begin(), values.end()); }
void OperationState::addTypes(TypeRange newTypes) { types.append(newTypes.begin(), newTypes.end()); }
void OperationState::addSuccessors(BlockRange blocks) { successors.append(blocks.begin(), blocks.end()); }
Region *OperationState::addRegion() { return regions.emplace_back(new Region); }

void OperationState::addAttribute(StringRef attrName, Attribute value) {
  int slot = name.getInfo().findSlot(attrName);
  addAttribute(slot < 0 ? StringAttr::get(getContext(), attrName) : name.getAttributeNames()[slot], value);
}

void OperationState::addAttribute(StringAttr attrName, Attribute value) {
  if (value)
    attributes.append(attrName, value);
}

void OperationState::setOperandSegmentSizes(ArrayRef<int32_t> sizes) {
  addAttribute(kOperandSegmentSizes, DenseI32ArrayAttr::get(getContext(), sizes));
}

LogicalResult OperationState::inferResultType() {
  const OpInfo &info = name.getInfo();
  auto emitOpError = [&] { return emitError(location) << "'" << name << "' op "; };
  Type type;
  if (info.inferResultType || info.inferReturnTypes) {
    SmallVector<Attribute> slots(info.slotDefaults.begin(), info.slotDefaults.end());
    for (NamedAttribute attribute : attributes)
      if (int slot = info.findSlot(attribute.getName()); slot >= 0)
        slots[slot] = attribute.getValue();
    if (failed(detail::checkOperandsAndAttrs(info, operands, slots, emitOpError)))
      return failure();
    if (info.inferResultType)
      type = info.inferResultType(info, operands, slots.data());
    else if (succeeded(info.inferReturnTypes(getContext(), location, operands,
                                             attributes.getDictionary(getContext()), {&info, slots.data()},
                                             regions, types)))
      return success();
  } else if ((info.traits & trait_bit::SameOperandsAndResultType) && !operands.empty()) {
    type = operands.front().getType();
  } else if (info.soleResult && info.soleResult->fixedType) {
    type = info.soleResult->fixedType(getContext());
  }
  if (!type)
    return emitOpError() << "has no result type for these operands and attributes";
  types.push_back(type);
  return success();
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
    reportFatalError("cannot build '" + info.name.str() + "': its result type cannot be inferred");
}

} // namespace minir
