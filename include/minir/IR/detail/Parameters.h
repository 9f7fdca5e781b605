// Hashing, comparing and copying the parameters of a dialect's type or attribute, by value.
//
// A parameter is taken apart down to its words. `ArrayRef<std::pair<StringRef, Type>>` is a range of things
// with two parts, of which the first is a range of characters and the second a word.
#pragma once

#include "minir/IR/StorageUniquer.h"
#include "minir/IR/detail/Declares.h"

#include <bit>

namespace minir {
class APFloat;
class APInt;
class Attribute;
class Location;
class NamedAttribute;
class Type;
} // namespace minir

namespace minir::detail {

// clang-format off
template <size_t N> struct Zeros { char bytes[N] = {}; };
template <class T> constexpr bool isConstant(const T &) { return true; }
/// A constant expression may make any plain data out of bytes, but no pointer.
template <class T> concept HoldsNoPointer = requires {
  typename std::bool_constant<isConstant(std::bit_cast<T>(Zeros<sizeof(T)>()))>;
};
template <class T> concept TupleLike = requires { std::tuple_size<T>::value; };
template <class T> concept HasElements = requires(T &range) { range.begin() != range.end(); };
// clang-format on

enum class Shape {
  Word,     ///< Its bytes are its value: a number, an enum, a handle or an address.
  Optional, ///< std::optional.
  Parts,    ///< A pair, a tuple or a plain struct.
  Range,    ///< A string or an array, which owns its elements or is a View.
  Custom,   ///< It owns its data, and has `==` and `hash_value`.
  Unknown,
};

template <class T> consteval Shape getShape() {
  constexpr bool isPlain = std::is_trivially_copyable_v<T>;
  constexpr bool hasNoPadding = std::has_unique_object_representations_v<T>;
  if constexpr (std::is_same_v<std::remove_cv_t<std::remove_pointer_t<T>> *, char *> && std::is_pointer_v<T>)
    return Shape::Unknown; // A C string would be compared by its address.
  else if constexpr (std::is_same_v<T, APInt> || std::is_same_v<T, APFloat> || std::is_same_v<T, Location>)
    return Shape::Custom;
  else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, NamedAttribute> || CastsAsHandle<T>)
    return Shape::Word;
  else if constexpr (std::is_assignable_v<T &, std::nullopt_t> && requires(T value) { value.has_value(); })
    return Shape::Optional;
  else if constexpr (HasElements<T>)
    return View<T> || !isPlain || TupleLike<T> ? Shape::Range : Shape::Unknown;
  else if constexpr (TupleLike<T> || (std::is_aggregate_v<T> && !(hasNoPadding && HoldsNoPointer<T>)))
    return Shape::Parts;
  else if constexpr (isPlain)
    return (hasNoPadding && HoldsNoPointer<T>) || sizeof(T) <= sizeof(void *) ? Shape::Word : Shape::Unknown;
  else
    return requires(const T &value) { hash_value(value) + (value == value); }
  ? Shape::Custom : Shape::Unknown;
}

template <size_t> struct AnyMember { template <class T> operator T() const; };

/// The most initialisers, up to six, that the struct takes.
template <class T, size_t... I> consteval size_t countMembers(std::index_sequence<I...>) {
  if constexpr (sizeof...(I) == 0 || requires { T{AnyMember<I>()...}; })
    return sizeof...(I);
  else
    return countMembers<T>(std::make_index_sequence<sizeof...(I) - 1>());
}

/// References to the parts of `value`, as a tuple.
template <class T> auto getParts(T &value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (TupleLike<Plain>) {
    return std::apply([](auto &...parts) { return std::tie(parts...); }, value);
  } else {
    constexpr size_t count = countMembers<Plain>(std::make_index_sequence<6>());
    // clang-format off
    if constexpr (count == 0) { return std::tie(); }
    if constexpr (count == 1) { auto &[a] = value; return std::tie(a); }
    if constexpr (count == 2) { auto &[a, b] = value; return std::tie(a, b); }
    if constexpr (count == 3) { auto &[a, b, c] = value; return std::tie(a, b, c); }
    if constexpr (count == 4) { auto &[a, b, c, d] = value; return std::tie(a, b, c, d); }
    if constexpr (count == 5) { auto &[a, b, c, d, e] = value; return std::tie(a, b, c, d, e); }
    if constexpr (count == 6) { auto &[a, b, c, d, e, f] = value; return std::tie(a, b, c, d, e, f); }
    // clang-format on
  }
}

template <class T> uint64_t hashParameter(const T &value) {
  constexpr Shape shape = getShape<T>();
  static_assert(shape != Shape::Unknown,
                "a parameter must be a number, enum, type or attribute, or a StringRef, ArrayRef, optional, "
                "pair or plain struct of such, or a class that owns its data and has == and hash_value");
  uint64_t hash = 0;
  if constexpr (shape == Shape::Word) {
    hash = hashBytes(&value, sizeof(T));
  } else if constexpr (shape == Shape::Optional) {
    hash = value ? hashParameter(*value) : 0;
  } else if constexpr (shape == Shape::Parts) {
    std::apply([&](auto &...parts) { ((hash = hashMix(hash, hashParameter(parts))), ...); }, getParts(value));
  } else if constexpr (shape == Shape::Range) {
    for (const auto &element : value)
      hash = hashMix(hash, hashParameter(element));
  } else if constexpr (std::is_same_v<T, Location>) {
    hash = hash_value(value.getUniqued());
  } else if constexpr (shape == Shape::Custom) {
    hash = hash_value(value);
  }
  return hash;
}

/// Floats are the same if their bits are, so that a NaN is itself and 0 is not -0.
template <class T> bool isSameParameter(const T &a, const T &b) {
  constexpr Shape shape = getShape<T>();
  if constexpr (shape == Shape::Optional) {
    return a.has_value() == b.has_value() && (!a || isSameParameter(*a, *b));
  } else if constexpr (shape == Shape::Parts) {
    auto left = getParts(a), right = getParts(b);
    return [&]<size_t... I>(std::index_sequence<I...>) {
      return (isSameParameter(std::get<I>(left), std::get<I>(right)) && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<decltype(left)>>());
  } else if constexpr (shape == Shape::Range) {
    bool isSame = a.size() == b.size();
    for (auto left = a.begin(), right = b.begin(); isSame && left != a.end(); ++left, ++right)
      isSame = isSameParameter(*left, *right);
    return isSame;
  } else if constexpr (std::is_same_v<T, APFloat>) {
    return a.bitwiseIsEqual(b);
  } else if constexpr (std::is_same_v<T, APInt>) {
    return a.getBitWidth() == b.getBitWidth() && a == b;
  } else if constexpr (shape == Shape::Custom) {
    return a == b;
  } else {
    return std::memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof(T)) == 0;
  }
}

/// Gives what should stand in the place of a type or attribute; null if nothing can.
using SubElementMap = function_ref<const Storage *(const Storage *)>;

/// Changes a parameter in place: what it views is copied to the arena, and if there is a map, the types and
/// attributes in it are replaced.
struct ParameterRebuilder {
  Arena &arena;
  SubElementMap map = nullptr;
  bool hasChanged = false, hasFailed = false;

  template <class T> void rebuild(T &value) {
    constexpr Shape shape = getShape<T>();
    if constexpr (std::is_base_of_v<Type, T>) {
      replace<Type>(value);
    } else if constexpr (std::is_base_of_v<Attribute, T>) {
      replace<Attribute>(value);
    } else if constexpr (std::is_same_v<T, Location>) {
      auto attr = value.getUniqued();
      rebuild(attr);
      value = attr;
    } else if constexpr (std::is_same_v<T, NamedAttribute>) {
      std::pair parts(value.getName(), value.getValue());
      rebuild(parts);
      value = T(parts.first, parts.second);
    } else if constexpr (shape == Shape::Optional) {
      if (value)
        rebuild(*value);
    } else if constexpr (shape == Shape::Parts) {
      std::apply([&](auto &...parts) { (rebuild(parts), ...); }, getParts(value));
    } else if constexpr (shape == Shape::Range && View<T>) {
      copyView(value);
    } else if constexpr (shape == Shape::Range) {
      for (auto &element : value)
        rebuild(element);
    }
  }

private:
  template <class T> void copyView(T &view) {
    using Element = std::remove_cvref_t<decltype(*view.data())>;
    static_assert(std::is_trivially_destructible_v<Element>,
                  "the elements of an ArrayRef parameter may own nothing: write StringRef for std::string");
    Element *copies = arena.allocate<Element>(view.size() + 1);
    for (size_t i = 0; i < view.size(); ++i)
      rebuild(*new (copies + i) Element(view.data()[i]));
    std::memset(static_cast<void *>(copies + view.size()), 0, sizeof(Element)); // Ends a string for C.
    view = T(copies, view.size());
  }

  template <class Root, class Handle> void replace(Handle &handle) {
    if (!map || !handle || hasFailed)
      return;
    Root old = handle;
    auto replacement = dyn_cast<Handle>(Root(map(old.getImpl())));
    hasFailed = !replacement;
    hasChanged |= Root(replacement) != old;
    if (replacement)
      handle = replacement;
  }
};

} // namespace minir::detail
