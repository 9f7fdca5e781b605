// An op's attributes: a slot for each that it declares, and a dictionary for the rest.
#include "minir/IR/Operation.h"

#include <algorithm>

namespace minir {

Attribute Operation::getAttr(StringRef name) {
  int slot = getInfo().findSlot(name);
  return slot >= 0 ? getAttrSlots()[slot] : getDiscardableAttr(name);
}

void Operation::setAttrSlot(unsigned slot, Attribute value) {
  detail::checkIndex(slot, getAttrSlots().size());
  detail::noteEdit(this);
  getSlots()[slot] = value ? value : info->slotDefaults[slot];
}

void Operation::setAttr(StringRef name, Attribute value) {
  if (int slot = getInfo().findSlot(name); slot >= 0)
    return setAttrSlot(slot, value);
  NamedAttrList attributes(getDiscardableAttrs());
  attributes.erase(name);
  if (value)
    attributes.append(name, value);
  setDiscardableAttrs(attributes.getAttrs());
}

Attribute Operation::removeAttr(StringRef name) {
  Attribute old = getAttr(name);
  if (old)
    setAttr(name, nullptr);
  return old;
}

DictionaryAttr Operation::getAttrDictionary() {
  NamedAttrList attributes(getDiscardableAttrs());
  for (unsigned slot = 0; slot < numSlots; ++slot)
    if (Attribute value = getSlots()[slot])
      attributes.append(info->slotNames[slot], value);
  return attributes.getDictionary(getContext());
}

DictionaryAttr Operation::getDiscardableAttrDictionary() {
  return discardable ? discardable : DictionaryAttr::get(getContext());
}

void Operation::setAttrs(ArrayRef<NamedAttribute> attributes) {
  detail::noteEdit(this);
  takeAttrs(attributes);
}

void Operation::setDiscardableAttrs(ArrayRef<NamedAttribute> attributes) { setAttrs(attributes); }

void Operation::takeAttrs(ArrayRef<NamedAttribute> attributes) {
  SmallVector<NamedAttribute, 4> others;
  for (NamedAttribute attribute : attributes) {
    if (int slot = info->findSlot(attribute.getName()); slot >= 0)
      getSlots()[slot] = attribute.getValue();
    else
      others.push_back(attribute);
  }
  discardable = nullptr;
  if (others.empty())
    return;
  // Of two entries with one name, the later one counts.
  std::reverse(others.begin(), others.end());
  std::stable_sort(others.begin(), others.end());
  auto haveOneName = [](NamedAttribute a, NamedAttribute b) { return a.getName() == b.getName(); };
  others.erase(std::unique(others.begin(), others.end(), haveOneName), others.end());
  discardable = DictionaryAttr::getWithSorted(getContext(), others);
}

} // namespace minir
