// Names for the values of an enum, from its table.
#include "minir/IR/EnumAttr.h"

namespace minir {

std::optional<uint64_t> EnumInfo::symbolize(StringRef name) const {
  for (const EnumCase &enumCase : cases)
    if (enumCase.name == name)
      return enumCase.value;
  if (isBitmask && name.empty())
    return 0;
  if (!isBitmask || !name.contains(separator.trim()))
    return std::nullopt;
  SmallVector<StringRef> parts;
  name.split(parts, separator.trim());
  uint64_t value = 0;
  for (StringRef part : parts) {
    std::optional<uint64_t> bits = part.trim().empty() ? std::nullopt : symbolize(part.trim());
    if (!bits)
      return std::nullopt;
    value |= *bits;
  }
  return value;
}

StringRef EnumInfo::getName(uint64_t value) const {
  for (const EnumCase &enumCase : cases)
    if (enumCase.value == value)
      return enumCase.name;
  return {};
}

std::string EnumInfo::stringify(uint64_t value) const {
  if (!isBitmask || value == 0)
    return getName(value).str();
  std::string text;
  auto addIfHeld = [&](const EnumCase &each) {
    if (each.value == 0 || (value & each.value) != each.value)
      return;
    text += (text.empty() ? "" : separator.str()) + each.name.str();
    if (!listsAllCases)
      value &= ~each.value;
  };
  // A later group is taken to be the wider one.
  for (const EnumCase &each : reverse(cases))
    if (!listsAllCases && (each.value & (each.value - 1)) != 0)
      addIfHeld(each);
  for (const EnumCase &each : cases)
    addIfHeld(each);
  return text;
}

bool EnumInfo::isValid(uint64_t value) const {
  uint64_t allBits = 0;
  for (const EnumCase &enumCase : cases) {
    if (enumCase.value == value)
      return true;
    allBits |= enumCase.value;
  }
  return isBitmask && (value & ~allBits) == 0;
}

EnumAttrBase EnumAttrBase::get(MLIRContext *context, const EnumInfo &info, uint64_t value) {
  return EnumAttrBase(detail::unique(context, StorageKind::EnumAttr, {&info, value}));
}

} // namespace minir
