// The type of a value: a pointer-sized handle to uniqued storage, passed by value and compared with `==`.
#pragma once

#include "minir/IR/detail/DialectStorage.h"

namespace minir {
class raw_ostream;

class Type : public detail::Nesting<Type> {
public:
  using Root = Type;
  using Nesting::Nesting;
  /// The base of a type with a hand-written storage class, as in MLIR.
  template <class Concrete, class Parent, class Storage, template <class> class... Traits>
  using TypeBase =
      detail::DialectHandle<Concrete, Parent, Storage, Implements<typename Traits<Concrete>::Interface...>>;

  constexpr Type() = default;
  constexpr Type(std::nullptr_t) {}
  static bool classof(Type) { return true; }

  /// The dialect that defines this type, which must be loaded.
  Dialect &getDialect() const;

  bool isIndex() const { return getStorageKind() == StorageKind::IndexType; }
  bool isBF16() const { return getStorageKind() == StorageKind::BFloat16Type; }
  bool isF16() const { return getStorageKind() == StorageKind::Float16Type; }
  bool isF32() const { return getStorageKind() == StorageKind::Float32Type; }
  bool isF64() const { return getStorageKind() == StorageKind::Float64Type; }
  bool isFloat() const {
    return getStorageKind() >= StorageKind::BFloat16Type && getStorageKind() <= StorageKind::Float64Type;
  }

  bool isInteger() const { return getStorageKind() == StorageKind::IntegerType; }
  bool isFloat(unsigned width) const { return isFloat() && getIntOrFloatBitWidth() == width; }
  bool isInteger(unsigned width) const { return isInteger() && param<unsigned>(0) == width; }
  bool isSignlessInteger() const { return isInteger() && param<unsigned>(1) == 0; }
  bool isSignedInteger() const { return isInteger() && param<unsigned>(1) == 1; }
  bool isUnsignedInteger() const { return isInteger() && param<unsigned>(1) == 2; }
  bool isSignlessInteger(unsigned width) const { return isSignlessInteger() && isInteger(width); }
  bool isSignedInteger(unsigned width) const { return isSignedInteger() && isInteger(width); }
  bool isUnsignedInteger(unsigned width) const { return isUnsignedInteger() && isInteger(width); }

  bool isIntOrIndex() const { return isInteger() || isIndex(); }
  bool isIntOrFloat() const { return isInteger() || isFloat(); }
  bool isIntOrIndexOrFloat() const { return getStorageKind() <= StorageKind::Float64Type; }
  bool isSignlessIntOrIndex() const { return isSignlessInteger() || isIndex(); }
  bool isSignlessIntOrFloat() const { return isSignlessInteger() || isFloat(); }
  bool isSignlessIntOrIndexOrFloat() const { return isSignlessIntOrIndex() || isFloat(); }

  /// The width of an integer or float type. It is an error to ask any other type.
  unsigned getIntOrFloatBitWidth() const;

  void print(raw_ostream &os) const;
  void dump() const;
};

raw_ostream &operator<<(raw_ostream &os, Type type);

/// The base of a dialect's own type. It gives `get(context, params...)`, `getChecked`, `getParam<I>()` and
/// casting. The context copies the parameters, with all that they point to, and compares them by value.
/// docs/dialect.md lists what they may be, and the hooks.
///
///     struct StructType : TypeBase<StructType, ArrayRef<Type>> {
///       using Base::Base;
///       static constexpr StringRef name = "toy.struct";
///       ArrayRef<Type> getElementTypes() const { return getParam<0>(); }
///     };
template <class Concrete, class... Params> using TypeBase = detail::ParamHandle<Concrete, Type, Params...>;

} // namespace minir
