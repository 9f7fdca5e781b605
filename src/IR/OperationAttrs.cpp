// An op's attributes: a slot for each that it declares, and a dictionary for the rest.
#include "minir/IR/Operation.h"

#include <algorithm>

namespace minir {

/// 0 for the slots beyond those that `removedSlots` has room for.
static uint16_t getBitOfSlot(unsigned slot) { return slot < 16 ? 1 << slot : 0; }

Attribute Operation::getInherentAttrAt(unsigned slot) const {
  return removedSlots & getBitOfSlot(slot) ? Attribute() : getSlots()[slot];
}

Attribute Operation::getAttr(StringRef name) {
  int slot = getInfo().findSlot(name);
  return slot >= 0 ? getInherentAttrAt(slot) : getDiscardableAttr(name);
}

void Operation::setAttrSlot(unsigned slot, Attribute value) {
  detail::checkIndex(slot, getAttrSlots().size());
  detail::noteEdit(this);
  getSlots()[slot] = value ? value : info->slotDefaults[slot];
  removedSlots &= ~getBitOfSlot(slot);
}

void Operation::setAttr(StringRef name, Attribute value) {
  int slot = getInfo().findSlot(name);
  if (slot < 0)
    return setDiscardableAttr(name, value);
  setAttrSlot(slot, value);
  if (!value)
    removedSlots |= getBitOfSlot(slot);
}

Attribute Operation::removeAttr(StringRef name) {
  Attribute old = getAttr(name);
  if (old)
    setAttr(name, nullptr);
  return old;
}

void Operation::setDiscardableAttr(StringRef name, Attribute value) {
  NamedAttrList attributes(getDiscardableAttrs());
  if (value)
    attributes.set(name, value);
  else
    attributes.erase(name);
  detail::noteEdit(this);
  takeDiscardableAttrs(attributes);
}

Attribute Operation::removeDiscardableAttr(StringRef name) {
  Attribute old = getDiscardableAttr(name);
  if (old)
    setDiscardableAttr(name, nullptr);
  return old;
}

DictionaryAttr Operation::getAttrDictionary() {
  NamedAttrList attributes(getDiscardableAttrs());
  for (unsigned slot = 0; slot < numSlots; ++slot)
    if (Attribute value = getInherentAttrAt(slot))
      attributes.set(info->slotNames[slot], value);
  return attributes.getDictionary(getContext());
}

DictionaryAttr Operation::getDiscardableAttrDictionary() {
  return discardable ? discardable : DictionaryAttr::get(getContext());
}

void Operation::setAttrs(ArrayRef<NamedAttribute> attributes) {
  detail::noteEdit(this);
  takeAttrs(attributes);
}

void Operation::setDiscardableAttrs(ArrayRef<NamedAttribute> attributes) {
  detail::noteEdit(this);
  SmallVector<NamedAttribute, 4> copy(attributes);
  takeDiscardableAttrs(copy);
}

[[gnu::noinline]] void Operation::takeAttrs(ArrayRef<NamedAttribute> attributes) {
  SmallVector<NamedAttribute, 4> others;
  for (NamedAttribute attribute : attributes) {
    if (int slot = info->findSlot(attribute.getName()); slot >= 0) {
      getSlots()[slot] = attribute.getValue();
      removedSlots &= ~getBitOfSlot(slot);
    } else {
      others.push_back(attribute);
    }
  }
  discardable = nullptr;
  if (!others.empty())
    takeDiscardableAttrs(others);
}

void Operation::takeDiscardableAttrs(SmallVectorImpl<NamedAttribute> &attributes) {
  discardable = nullptr;
  if (attributes.empty())
    return;
  auto isOutOfOrder = [](NamedAttribute a, NamedAttribute b) { return !(a < b); };
  if (std::adjacent_find(attributes.begin(), attributes.end(), isOutOfOrder) != attributes.end()) {
    // Of two entries with one name, the later one counts.
    std::reverse(attributes.begin(), attributes.end());
    std::stable_sort(attributes.begin(), attributes.end());
    attributes.erase(std::unique(attributes.begin(), attributes.end(), isOutOfOrder), attributes.end());
  }
  discardable = DictionaryAttr::getWithSorted(getContext(), attributes);
}

} // namespace minir
