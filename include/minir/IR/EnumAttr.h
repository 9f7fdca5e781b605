// C++ enums as attributes. One table per enum drives parsing, printing and checking:
//
//     enum class Color { red, green };
//     inline const EnumInfo &getEnumInfo(Color) {
//       static constexpr EnumCase cases[] = {{"red", 0}, {"green", 1}};
//       static const EnumInfo info = {"paint", "color", cases};
//       return info;
//     }
//     using ColorAttr = EnumAttr<Color>; // #paint.color<red>
#pragma once

#include "minir/IR/BuiltinAttributes.h"

namespace minir {

struct EnumCase {
  StringRef name;
  uint64_t value;
};

struct EnumInfo {
  StringRef dialect;
  StringRef mnemonic;
  /// In a bitmask, a case may be zero or stand for several bits.
  ArrayRef<EnumCase> cases;
  bool isBitmask = false;
  /// What stands between the cases of a bitmask.
  StringRef separator = ", ";
  /// Whether a bitmask's text has each case that it holds, and not just the widest.
  bool listsAllCases = false;
  /// Whether a value of several bits is printed in quotes.
  bool quotesLists = false;

  /// The value of the case with that name; for a bitmask, of the cases between its separators.
  std::optional<uint64_t> symbolize(StringRef name) const;
  /// Empty unless `value` is exactly one case.
  StringRef getName(uint64_t value) const;
  /// The name of the case; for a bitmask, the names of the widest cases that make up `value`.
  std::string stringify(uint64_t value) const;
  bool isValid(uint64_t value) const;
};

namespace detail {
/// The value as text that can be read again: in quotes unless it is keywords or, with `quotesLists`, one
/// case.
std::string spellEnumCases(const EnumInfo &info, uint64_t value, bool quotesLists);
} // namespace detail

template <class E> std::string stringifyEnum(E value) {
  return getEnumInfo(value).stringify(uint64_t(value));
}

template <class E>
requires requires(E value) { getEnumInfo(value); }
raw_ostream &operator<<(raw_ostream &os, E value) {
  return os << detail::spellEnumCases(getEnumInfo(value), uint64_t(value), getEnumInfo(value).quotesLists);
}
template <class E> std::optional<E> symbolizeEnum(StringRef name) {
  std::optional<uint64_t> value = getEnumInfo(E()).symbolize(name);
  return value ? std::optional<E>(E(*value)) : std::nullopt;
}

/// A value of any enum: `#dialect.mnemonic<case>`.
class EnumAttrBase : public detail::OfKind<Attribute, StorageKind::EnumAttr> {
public:
  using OfKind::OfKind;
  static EnumAttrBase get(MLIRContext *context, const EnumInfo &info, uint64_t value);
  const EnumInfo &getInfo() const { return *param<const EnumInfo *>(0); }
  uint64_t getRawValue() const { return param<uint64_t>(1); }
};

template <class E> struct EnumAttr : EnumAttrBase {
  using EnumAttrBase::EnumAttrBase;
  using ValueType = E;
  static const EnumInfo &getStaticInfo() { return getEnumInfo(E()); }
  static bool classof(Attribute attr) {
    return EnumAttrBase::classof(attr) && &EnumAttrBase(attr.getImpl()).getInfo() == &getStaticInfo();
  }
  static EnumAttr get(MLIRContext *context, E value) {
    return EnumAttr(EnumAttrBase::get(context, getStaticInfo(), uint64_t(value)).getImpl());
  }
  E getValue() const { return E(getRawValue()); }
};

/// A value of `E` kept as a plain `i64` attribute.
template <class E> struct IntEnumAttr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  static constexpr auto description = "the i64 number of one of its cases";
  using ValueType = E;
  static const EnumInfo &getStaticInfo() { return getEnumInfo(E()); }
  static bool classof(Attribute attr) {
    auto integer = dyn_cast<IntegerAttr>(attr);
    return integer && integer.getType().isSignlessInteger(64) && getStaticInfo().isValid(integer.getInt());
  }
  static IntEnumAttr get(MLIRContext *context, E value) {
    return IntEnumAttr(IntegerAttr::get(IntegerType::get(context, 64), int64_t(value)).getImpl());
  }
  E getValue() const { return E(getInt()); }
};

} // namespace minir
