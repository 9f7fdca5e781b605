// A run-time name for a C++ class, without RTTI: the address of a variable that exists once per class.
#pragma once

#include "minir/Support/StringRef.h"

namespace minir {

class TypeID {
public:
  constexpr TypeID() = default;
  template <class T> static constexpr TypeID get() { return TypeID(&anchor<T>); }
  static constexpr TypeID getFromOpaquePointer(const void *pointer) { return TypeID(pointer); }

  constexpr const void *getAsOpaquePointer() const { return address; }
  constexpr bool operator==(const TypeID &) const = default;

private:
  constexpr explicit TypeID(const void *address) : address(address) {}

  /// Not const, so that no linker merges two of them.
  template <class T> static inline char anchor = 0;
  const void *address = nullptr;
};

namespace detail {
StringRef extractTypeName(StringRef prettyFunction);
}

/// The name of `T` as the compiler spells it, with its namespaces.
template <class T> StringRef getTypeName() { return detail::extractTypeName(MINIR_FUNCTION_SIGNATURE); }

} // namespace minir

// MLIR asks for these in passes and dialects. Here every class has a TypeID already.
#define MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Class)
#define MLIR_DECLARE_EXPLICIT_TYPE_ID(Class)
#define MLIR_DEFINE_EXPLICIT_TYPE_ID(Class)
