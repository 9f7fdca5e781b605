// Callables with their type erased: `function_ref` borrows one, `Function` owns one.
// Both stand in for std::function, whose header costs more to compile than a whole pattern.
#pragma once

#include "minir/Support/Compiler.h"

#include <cstddef>
#include <type_traits>
#include <utility>

namespace minir {
namespace detail {
/// Whether `Wrapper` can be made from a `Callable`, other than by copying.
template <class Callable, class Wrapper, class Result, class... Params>
concept WrappableIn = !std::is_same_v<std::remove_cvref_t<Callable>, Wrapper> &&
                      std::is_invocable_r_v<Result, Callable &, Params...>;

/// A null function pointer or an empty wrapper, which must stay empty when wrapped.
template <class Callable> bool isEmptyCallable(Callable &callable) {
  if constexpr (std::is_pointer_v<Callable> || requires { callable.operator bool(); })
    return !callable;
  else
    return false;
}

template <class Callable, class Result, class... Params> Result callErased(void *callable, Params... params) {
  return static_cast<Result>((*reinterpret_cast<Callable *>(callable))(std::forward<Params>(params)...));
}
} // namespace detail

template <class Signature> class function_ref;

/// Refers to a callable, which must outlive it. Use it for parameters.
template <class Result, class... Params> class function_ref<Result(Params...)> {
public:
  function_ref() = default;
  function_ref(std::nullptr_t) {}
  template <detail::WrappableIn<function_ref, Result, Params...> Callable>
  function_ref(Callable &&callable) : callable((void *)&callable) {
    if (!detail::isEmptyCallable(callable))
      call = detail::callErased<std::remove_reference_t<Callable>, Result, Params...>;
  }

  Result operator()(Params... params) const { return call(callable, std::forward<Params>(params)...); }
  explicit operator bool() const { return call; }

private:
  Result (*call)(void *, Params...) = nullptr;
  void *callable = nullptr;
};

template <class Signature> class Function;

/// Owns a copy of a callable, on the heap. Use it for members.
template <class Result, class... Params> class Function<Result(Params...)> {
public:
  Function() = default;
  Function(std::nullptr_t) {}
  template <detail::WrappableIn<Function, Result, Params...> Callable> Function(Callable source) {
    if (detail::isEmptyCallable(source))
      return;
    static constexpr Methods methodsOfCallable = {
        detail::callErased<Callable, Result, Params...>,
        [](void *self) -> void * { return new Callable(*static_cast<Callable *>(self)); },
        [](void *self) { delete static_cast<Callable *>(self); }};
    methods = &methodsOfCallable;
    callable = new Callable(std::move(source));
  }
  Function(const Function &other)
      : methods(other.methods), callable(methods ? methods->copy(other.callable) : nullptr) {}
  Function(Function &&other) noexcept
      : methods(std::exchange(other.methods, nullptr)), callable(other.callable) {}
  Function &operator=(Function other) noexcept {
    std::swap(methods, other.methods);
    std::swap(callable, other.callable);
    return *this;
  }
  ~Function() {
    if (methods)
      methods->destroy(callable);
  }

  Result operator()(Params... params) const {
    return methods->call(callable, std::forward<Params>(params)...);
  }
  explicit operator bool() const { return methods; }

private:
  struct Methods {
    Result (*call)(void *, Params...);
    void *(*copy)(void *);
    void (*destroy)(void *);
  };
  const Methods *methods = nullptr;
  void *callable = nullptr;
};

} // namespace minir
