// Op names, attribute lists, and the state from which an op is made.
#include "minir/IR/OperationSupport.h"

#include "IR/ContextImpl.h"
#include "minir/Support/STLExtras.h"

namespace minir {

void OpInfo::addInterface(TypeID interface, const void *table) {
  if (const auto *known = findInterface(interface)) {
    interfaces[known - interfaces.begin()].second = table;
    return;
  }
  interfaces.emplace_back(interface, table);
  interfaceBounds[getLowBits(interface)] = interfaces.size();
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
  delete properties;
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
  Attribute value = DenseI32ArrayAttr::get(getContext(), sizes);
  if (name.getInfo().traits & trait_bit::AttrSizedOperandSegments)
    addAttribute(name.getAttributeNames().back(), value);
  else
    addAttribute(kOperandSegmentSizes, value);
}

} // namespace minir
