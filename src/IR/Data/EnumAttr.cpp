// Names for the values of an enum, from its table.
#include "minir/IR/EnumAttr.h"

namespace minir {

std::optional<uint64_t> EnumInfo::symbolize(StringRef name) const {
  for (const EnumCase &enumCase : cases)
    if (enumCase.name == name)
      return enumCase.value;
  return std::nullopt;
}

StringRef EnumInfo::getName(uint64_t value) const {
  for (const EnumCase &enumCase : cases)
    if (enumCase.value == value)
      return enumCase.name;
  return {};
}

std::string EnumInfo::stringify(uint64_t value) const {
  std::string text = getName(value).str();
  if (!text.empty() || !isBitmask)
    return text;
  for (bool wantsGroup : {true, false}) {
    for (auto [name, bits] : cases) {
      bool isGroup = (bits & (bits - 1)) != 0;
      if (bits == 0 || isGroup != wantsGroup || (value & bits) != bits)
        continue;
      text += (text.empty() ? "" : separator.str()) + name.str();
      value &= ~bits;
    }
  }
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
