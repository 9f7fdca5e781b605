// `isa`, `cast` and `dyn_cast`: checked conversions without RTTI. The target's `classof` decides.
//
// Four kinds of thing can be cast:
//   - a handle (type, attribute, value, affine expression) gives `To(x.getImpl())`;
//   - an op, as a handle, pointer or reference, gives the handle `To(Operation *)`;
//   - a pointer or reference to a base class (dialect, pass) gives one to the derived class;
//   - a union (OpFoldResult) gives `x.dynCastTo<To>()`.
// Null is an instance of nothing. MLIR wants the `_if_present` forms wherever null may occur.
#pragma once

#include "minir/Support/ErrorHandling.h"

namespace minir {
namespace detail {

template <class From, class To>
concept CastsAsUnion = requires(From &x) {
  x.template dynCastTo<To>();
};
template <class From>
concept CastsAsOp = requires(From &x) {
  x.getOperation();
};
template <class From>
concept CastsAsHandle = requires(From &x) {
  x.getImpl();
};

template <class T> bool isPresent(T &x) {
  if constexpr (requires { static_cast<bool>(x); })
    return static_cast<bool>(x);
  else
    return true;
}

template <class To, class From> bool isInstance(From &x) {
  if constexpr (std::is_pointer_v<From>) {
    if constexpr (requires { To::classof(x); })
      return x && To::classof(x);
    else if constexpr (requires { To::getDialectNamespace(); })
      return x && x->getNamespace() == To::getDialectNamespace();
    else
      return static_cast<const To *>(x) != nullptr;
  } else if constexpr (CastsAsUnion<From, To>) {
    return static_cast<bool>(x.template dynCastTo<To>());
  } else if constexpr (std::is_base_of_v<To, From>) {
    return isPresent(x);
  } else if constexpr (CastsAsOp<From>) {
    auto *op = x.getOperation();
    return op && To::classof(op);
  } else if constexpr (CastsAsHandle<From>) {
    return isPresent(x) && To::classof(x);
  } else {
    return To::classof(&x);
  }
}

/// Converts without checking. A reference to an object gives a pointer, like the pointer would.
template <class To, class From> auto convert(From &x) {
  if constexpr (std::is_pointer_v<From>) {
    if constexpr (requires { static_cast<To *>(x); })
      return static_cast<To *>(x);
    else if constexpr (requires { static_cast<const To *>(x); })
      return static_cast<const To *>(x);
    else
      return To(x);
  } else if constexpr (CastsAsUnion<From, To>) {
    return x.template dynCastTo<To>();
  } else if constexpr (std::is_base_of_v<To, From> && (CastsAsOp<From> || CastsAsHandle<From>)) {
    return To(static_cast<const To &>(x));
  } else if constexpr (CastsAsOp<From>) {
    return To(x.getOperation());
  } else if constexpr (CastsAsHandle<From>) {
    return To(x.getImpl());
  } else {
    From *pointer = &x;
    return convert<To>(pointer);
  }
}

/// Handles are pointers in spirit, so a const handle casts like any other.
template <class T> T &withoutConst(const T &x) { return const_cast<T &>(x); }

[[noreturn]] void reportBadCast(const char *function);

} // namespace detail

/// Whether `x` is an instance of any of the given classes.
template <class... To, class From> [[nodiscard]] bool isa(const From &x) {
  return (detail::isInstance<To>(detail::withoutConst(x)) || ...);
}

/// Converts `x`, or stops the program if it is not a `To`.
template <class To, class From> [[nodiscard]] decltype(auto) cast(const From &x) {
  if (!isa<To>(x)) [[unlikely]]
    detail::reportBadCast(MINIR_FUNCTION_SIGNATURE);
  auto result = detail::convert<To>(detail::withoutConst(x));
  if constexpr (std::is_same_v<decltype(result), To *> && !std::is_pointer_v<From>)
    return *result;
  else
    return result;
}

/// Converts `x`, or gives null if it is not a `To`.
template <class To, class From> [[nodiscard]] auto dyn_cast(const From &x) {
  using Result = decltype(detail::convert<To>(detail::withoutConst(x)));
  return isa<To>(x) ? detail::convert<To>(detail::withoutConst(x)) : Result();
}

template <class... To, class From> [[nodiscard]] bool isa_and_present(const From &x) { return isa<To...>(x); }
template <class... To, class From> [[nodiscard]] bool isa_and_nonnull(const From &x) { return isa<To...>(x); }
template <class To, class From> [[nodiscard]] auto dyn_cast_if_present(const From &x) {
  return dyn_cast<To>(x);
}
template <class To, class From> [[nodiscard]] auto dyn_cast_or_null(const From &x) { return dyn_cast<To>(x); }
template <class To, class From> [[nodiscard]] auto cast_if_present(const From &x) {
  return detail::isPresent(detail::withoutConst(x)) ? cast<To>(x) : decltype(cast<To>(x))();
}
template <class To, class From> [[nodiscard]] auto cast_or_null(const From &x) {
  return cast_if_present<To>(x);
}

/// `isa` as a predicate: `all_of(types, IsaPred<FloatType>)`.
template <class... To> inline constexpr auto IsaPred = [](const auto &x) { return isa<To...>(x); };

} // namespace minir
