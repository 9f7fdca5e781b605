// Constant data on an op: a pointer-sized handle to uniqued storage, passed by value and compared with `==`.
#pragma once

#include "minir/IR/Types.h"

namespace minir {
class StringAttr;

class Attribute : public detail::Nesting<Attribute> {
public:
  using Root = Attribute;
  using Nesting::Nesting;
  /// The base of an attribute with a hand-written storage class, as in MLIR.
  template <class Concrete, class Parent, class Storage, template <class> class... Traits>
  using AttrBase = Type::TypeBase<Concrete, Parent, Storage, Traits...>;

  constexpr Attribute() = default;
  constexpr Attribute(std::nullptr_t) {}
  static bool classof(Attribute) { return true; }

  /// The dialect that defines this attribute, which must be loaded.
  Dialect &getDialect() const;

  void print(raw_ostream &os, bool elideType = false) const;
  void dump() const;
};

raw_ostream &operator<<(raw_ostream &os, Attribute attr);

/// An attribute that has a type: a number, a string or the elements of a shaped type. A dialect's own is one
/// if it lists TypedAttr among its interfaces, and has a `getType`.
class TypedAttr : public detail::OfKind<Attribute, StorageKind::IntegerAttr, StorageKind::OpaqueAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an attribute with a type";
  static bool classof(Attribute attr) {
    return OfKind::classof(attr) || (attr.getStorageKind() == StorageKind::DialectAttr &&
                                     attr.getImpl()->payload == detail::kLikeTyped);
  }
  Type getType() const { return param<Type>(0); }

  template <class Concrete> struct Trait {
    using Interface = TypedAttr;
    operator TypedAttr() const { return TypedAttr(static_cast<const Concrete *>(this)->getImpl()); }
  };
  template <class> static const void *getTable() { return TypeID::get<TypedAttr>().getAsOpaquePointer(); }
  template <class Concrete> static void noteFacts(Concrete attr) {
    attr.getImpl()->facts[0] = Type(attr.getType());
    attr.getImpl()->payload = detail::kLikeTyped;
  }
};

/// A name and a value, as in an op's attribute dictionary. Ordered by the spelling of the name.
class NamedAttribute {
public:
  /// What needs the class StringAttr is defined after it.
  inline NamedAttribute(StringAttr name, Attribute value);
  NamedAttribute(StringRef name, Attribute value);

  inline StringAttr getName() const;
  Attribute getValue() const { return value; }
  void setName(StringAttr newName);
  void setValue(Attribute newValue) { value = newValue; }

  bool operator==(const NamedAttribute &other) const = default;
  bool operator<(const NamedAttribute &other) const;
  bool operator<(StringRef otherName) const;

private:
  Attribute name;
  Attribute value;
};

/// The base of a dialect's own attribute; it works like `TypeBase`.
template <class Concrete, class... Params>
using AttrBase = detail::ParamHandle<Concrete, Attribute, Params...>;

} // namespace minir
