// What ops that stand for a nest of loops have in common.
#pragma once

#include "minir/IR/EnumAttr.h"

namespace minir::utils {

/// Whether the iterations of a loop are independent, or combine into one element.
enum class IteratorType : uint32_t { parallel, reduction };

/// Spelled `#linalg.iterator_type<parallel>`.
inline const EnumInfo &getEnumInfo(IteratorType) {
  static constexpr EnumCase cases[] = {{"parallel", 0}, {"reduction", 1}};
  static constexpr EnumInfo info = {"linalg", "iterator_type", cases};
  return info;
}

inline StringRef stringifyIteratorType(IteratorType type) {
  return getEnumInfo(type).cases[size_t(type)].name;
}
inline std::optional<IteratorType> symbolizeIteratorType(StringRef name) {
  return symbolizeEnum<IteratorType>(name);
}

} // namespace minir::utils
