// The attributes that every dialect shares. Those that hold a tensor's elements are in ElementsAttributes.h.
#pragma once

#include "minir/IR/AffineMap.h"
#include "minir/IR/BuiltinTypes.h"
#include "minir/IR/ElementsAttributes.h"
#include "minir/IR/IntegerSet.h"
#include "minir/Support/APFloat.h"
#include "minir/Support/APInt.h"

namespace minir {

/// `unit`: an attribute whose presence is all that it says.
struct UnitAttr : detail::Singleton<UnitAttr, Attribute, StorageKind::UnitAttr> {
  using Singleton::Singleton;
  static constexpr auto description = "a unit attribute";
};

/// `42 : i32`. The type is `index` or an integer type of at most 64 bits.
class IntegerAttr : public detail::OfKind<TypedAttr, StorageKind::IntegerAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an integer";
  /// Wraps `value` to the width of `type`.
  static IntegerAttr get(Type type, int64_t value);
  static IntegerAttr get(Type type, const APInt &value);
  APInt getValue() const;
  /// The value, sign-extended: `true` is -1.
  int64_t getInt() const { return param<int64_t>(1); }
  int64_t getSInt() const { return getInt(); }
  uint64_t getUInt() const;
};

/// `true`, `false`: an IntegerAttr of type `i1`.
class BoolAttr : public TypedAttr {
public:
  using TypedAttr::TypedAttr;
  static constexpr auto description = "true or false";
  static bool classof(Attribute attr) {
    return IntegerAttr::classof(attr) && IntegerAttr(attr.getImpl()).getType().isSignlessInteger(1);
  }
  static BoolAttr get(MLIRContext *context, bool value);
  bool getValue() const { return param<int64_t>(1) != 0; }
  operator IntegerAttr() const { return IntegerAttr(impl); }
};

/// `1.5 : f32`. Two are equal when their bits are.
class FloatAttr : public detail::OfKind<TypedAttr, StorageKind::FloatAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a float";
  /// Rounds `value` to `type`.
  static FloatAttr get(Type type, double value);
  static FloatAttr get(Type type, const APFloat &value);
  static FloatAttr getFromBits(Type type, uint64_t bits);
  APFloat getValue() const;
  double getValueAsDouble() const;
  uint64_t getBits() const { return param<uint64_t>(1); }
};

/// `"text"`. Its type is `none` unless one is given.
class StringAttr : public detail::OfKind<TypedAttr, StorageKind::StringAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a string";
  static StringAttr get(MLIRContext *context, StringRef text = "");
  static StringAttr get(StringRef text, Type type);
  template <std::same_as<Twine> Text> static StringAttr get(MLIRContext *context, const Text &text) {
    return get(context, StringRef(text.str()));
  }

  StringRef getValue() const { return param<StringRef>(1); }
  StringRef strref() const { return getValue(); }
  int compare(StringAttr other) const { return getValue().compare(other.getValue()); }
  operator StringRef() const { return getValue(); }
  std::string str() const { return std::string(data(), size()); }
  const char *data() const { return getValue().data(); }
  size_t size() const { return getValue().size(); }
  bool empty() const { return size() == 0; }
  const char *begin() const { return data(); }
  const char *end() const { return data() + size(); }
  friend bool operator==(StringAttr a, StringAttr b) { return a.impl == b.impl; }
  friend bool operator==(StringAttr a, std::nullptr_t) { return !a; }
  friend bool operator==(StringAttr a, StringRef b) { return a.getValue() == b; }
};

NamedAttribute::NamedAttribute(StringAttr name, Attribute value) : name(name), value(value) {}
StringAttr NamedAttribute::getName() const { return StringAttr(name.getImpl()); }

class TypeAttr : public detail::OfKind<Attribute, StorageKind::TypeAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a type";
  static TypeAttr get(Type type);
  Type getValue() const { return param<Type>(0); }
};

namespace detail {
/// An array of attributes seen as `AttrT`s or, with `Unwrap`, as their values.
template <class AttrT, bool Unwrap> struct AttrCast {
  static auto apply(Attribute attr) {
    if constexpr (Unwrap)
      return cast<AttrT>(attr).getValue();
    else
      return cast<AttrT>(attr);
  }
  using Element = decltype(apply(Attribute()));
};

template <class Cast> class CastAttrRange : public IndexedRange<CastAttrRange<Cast>, typename Cast::Element> {
public:
  CastAttrRange(ArrayRef<Attribute> attrs = {}) : attrs(attrs) {}
  size_t size() const { return attrs.size(); }
  typename Cast::Element operator[](size_t index) const { return Cast::apply(attrs[index]); }
  CastAttrRange slice(size_t start, size_t count) const { return attrs.slice(start, count); }

private:
  ArrayRef<Attribute> attrs;
};
} // namespace detail

/// `[1, "two", f32]`.
class ArrayAttr : public detail::OfKind<Attribute, StorageKind::ArrayAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an array";
  using iterator = const Attribute *;
  static ArrayAttr get(MLIRContext *context, ArrayRef<Attribute> elements);
  ArrayRef<Attribute> getValue() const { return param<ArrayRef<Attribute>>(0); }
  operator ArrayRef<Attribute>() const { return getValue(); }
  Attribute operator[](size_t index) const { return getValue()[index]; }
  size_t size() const { return getValue().size(); }
  bool empty() const { return size() == 0; }
  iterator begin() const { return getValue().begin(); }
  iterator end() const { return getValue().end(); }

  template <class AttrT> auto getAsRange() const {
    return detail::CastAttrRange<detail::AttrCast<AttrT, false>>(getValue());
  }
  template <class AttrT, class = void> auto getAsValueRange() const {
    return detail::CastAttrRange<detail::AttrCast<AttrT, true>>(getValue());
  }
};

/// `{a = 1, b}`. The entries are sorted by name, and the names are distinct.
class DictionaryAttr : public detail::OfKind<Attribute, StorageKind::DictionaryAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a dictionary";
  using iterator = const NamedAttribute *;
  static DictionaryAttr get(MLIRContext *context, ArrayRef<NamedAttribute> entries = {});
  static DictionaryAttr getWithSorted(MLIRContext *context, ArrayRef<NamedAttribute> entries);
  /// Sorts by name, and says whether that changed the order.
  static bool sortInPlace(SmallVectorImpl<NamedAttribute> &entries);

  ArrayRef<NamedAttribute> getValue() const { return param<ArrayRef<NamedAttribute>>(0); }
  /// The value of that name, or null.
  Attribute get(StringRef name) const;
  std::optional<NamedAttribute> getNamed(StringRef name) const;
  template <class AttrT> AttrT getAs(StringRef name) const { return dyn_cast_or_null<AttrT>(get(name)); }
  bool contains(StringRef name) const { return bool(get(name)); }
  size_t size() const { return getValue().size(); }
  bool empty() const { return size() == 0; }
  iterator begin() const { return getValue().begin(); }
  iterator end() const { return getValue().end(); }
};

class FlatSymbolRefAttr;
class Operation;

/// `@outer::@inner`: the name of a symbol, perhaps inside other symbols.
class SymbolRefAttr : public detail::OfKind<Attribute, StorageKind::SymbolRefAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a symbol reference";
  static SymbolRefAttr get(StringAttr root, ArrayRef<FlatSymbolRefAttr> nested);
  static SymbolRefAttr get(MLIRContext *context, StringRef root, ArrayRef<FlatSymbolRefAttr> nested);
  static FlatSymbolRefAttr get(StringAttr name);
  static FlatSymbolRefAttr get(MLIRContext *context, StringRef name);
  static FlatSymbolRefAttr get(Operation *symbol);
  StringAttr getRootReference() const { return param<StringAttr>(0); }
  StringAttr getLeafReference() const;
  ArrayRef<FlatSymbolRefAttr> getNestedReferences() const;
};

/// `@name`.
class FlatSymbolRefAttr : public SymbolRefAttr {
public:
  using SymbolRefAttr::SymbolRefAttr;
  static constexpr auto description = "a symbol reference without nesting";
  static bool classof(Attribute attr) {
    return SymbolRefAttr::classof(attr) && SymbolRefAttr(attr.getImpl()).getNestedReferences().empty();
  }
  StringAttr getAttr() const { return getRootReference(); }
  StringRef getValue() const { return getAttr().getValue(); }
};

/// The layout of a memref: an AffineMapAttr or a StridedLayoutAttr.
class MemRefLayoutAttrInterface
    : public detail::OfKind<Attribute, StorageKind::AffineMapAttr, StorageKind::StridedLayoutAttr> {
public:
  using OfKind::OfKind;
  AffineMap getAffineMap() const;
  /// Whether this is the identity map; strides never count as that.
  bool isIdentity() const;
};

/// `affine_map<(d0) -> (d0 + 1)>`.
class AffineMapAttr : public detail::OfKind<MemRefLayoutAttrInterface, StorageKind::AffineMapAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an affine map";
  static AffineMapAttr get(AffineMap map);
  AffineMap getValue() const { return param<AffineMap>(0); }
};

/// `affine_set<(d0) : (d0 - 1 >= 0)>`.
class IntegerSetAttr : public detail::OfKind<Attribute, StorageKind::IntegerSetAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an integer set";
  static IntegerSetAttr get(IntegerSet set);
  IntegerSet getValue() const { return param<IntegerSet>(0); }
};

/// `strided<[4, ?], offset: 2>`.
class StridedLayoutAttr : public detail::OfKind<MemRefLayoutAttrInterface, StorageKind::StridedLayoutAttr> {
public:
  using OfKind::OfKind;
  static StridedLayoutAttr get(MLIRContext *context, int64_t offset, ArrayRef<int64_t> strides);
  int64_t getOffset() const { return param<int64_t>(0); }
  ArrayRef<int64_t> getStrides() const { return param<ArrayRef<int64_t>>(1); }
};

/// `array<i64: 1, 2>`: a flat list of integers or floats, each in whole bytes.
class DenseArrayAttr : public detail::OfKind<Attribute, StorageKind::DenseArrayAttr> {
public:
  using OfKind::OfKind;
  static DenseArrayAttr get(Type elementType, int64_t size, ArrayRef<char> rawData);
  Type getElementType() const { return param<Type>(0); }
  ArrayRef<char> getRawData() const { return param<ArrayRef<char>>(1); }
  int64_t getSize() const { return param<int64_t>(2); }
  int64_t size() const { return getSize(); }
  bool empty() const { return getSize() == 0; }
  /// Element `index` as an IntegerAttr or a FloatAttr.
  TypedAttr getElement(size_t index) const;
};

namespace detail {
template <class T> class DenseArrayAttrImpl : public DenseArrayAttr {
  static constexpr unsigned kWidth = std::is_same_v<T, bool> ? 1 : sizeof(T) * 8;

  static Type getTypeOfT(MLIRContext *context) {
    if constexpr (std::is_integral_v<T>)
      return IntegerType::get(context, kWidth);
    else
      return std::conditional_t<kWidth == 32, Float32Type, Float64Type>::get(context);
  }

public:
  using DenseArrayAttr::DenseArrayAttr;
  static constexpr auto description = std::is_floating_point_v<T>
                                          ? (kWidth == 32 ? "an array<f32>" : "an array<f64>")
                                      : kWidth == 64 ? "an array<i64>"
                                      : kWidth == 32 ? "an array<i32>"
                                      : kWidth == 16 ? "an array<i16>"
                                      : kWidth == 8  ? "an array<i8>"
                                                     : "an array<i1>";
  static bool classof(Attribute attr) {
    if (!DenseArrayAttr::classof(attr))
      return false;
    Type type = DenseArrayAttr(attr.getImpl()).getElementType();
    return std::is_integral_v<T> ? type.isSignlessInteger(kWidth)
           : kWidth == 32        ? type.isF32()
                                 : type.isF64();
  }
  static DenseArrayAttrImpl get(MLIRContext *context, ArrayRef<T> values) {
    return DenseArrayAttrImpl(
        DenseArrayAttr::get(getTypeOfT(context), values.size(), asBytes(values)).getImpl());
  }
  ArrayRef<T> asArrayRef() const { return param<ArrayRef<T>>(1); }
  ArrayRef<T> getValue() const { return asArrayRef(); }
  operator ArrayRef<T>() const { return asArrayRef(); }
  T operator[](size_t index) const { return asArrayRef()[index]; }
};
} // namespace detail

using DenseBoolArrayAttr = detail::DenseArrayAttrImpl<bool>;
using DenseI8ArrayAttr = detail::DenseArrayAttrImpl<int8_t>;
using DenseI16ArrayAttr = detail::DenseArrayAttrImpl<int16_t>;
using DenseI32ArrayAttr = detail::DenseArrayAttrImpl<int32_t>;
using DenseI64ArrayAttr = detail::DenseArrayAttrImpl<int64_t>;
using DenseF32ArrayAttr = detail::DenseArrayAttrImpl<float>;
using DenseF64ArrayAttr = detail::DenseArrayAttrImpl<double>;

/// `distinct[0]<42 : i32>`: an attribute that equals only itself.
class DistinctAttr : public detail::OfKind<Attribute, StorageKind::DistinctAttr> {
public:
  using OfKind::OfKind;
  static DistinctAttr create(Attribute referencedAttr);
  Attribute getReferencedAttr() const { return param<Attribute>(0); }
};

/// `#dialect.data`: an attribute of a dialect that is not registered, kept as text. No type is `none`.
class OpaqueAttr : public detail::OfKind<TypedAttr, StorageKind::OpaqueAttr> {
public:
  using OfKind::OfKind;
  static OpaqueAttr get(StringAttr dialectNamespace, StringRef attrData, Type type);
  StringAttr getDialectNamespace() const { return param<StringAttr>(1); }
  StringRef getAttrData() const { return param<StringRef>(2); }
};

} // namespace minir
