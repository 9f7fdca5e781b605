// MINIR_METHODS: from one list of an interface's methods come a struct of function pointers, the table of
// each class that implements it, and the functions that call through the table.
//
// The *subject* is what the interface is a view of: an Operation *, a Type or an Attribute.
#pragma once

#include "minir/IR/StorageUniquer.h"
#include "minir/IR/detail/Declares.h"
#include "minir/IR/detail/Macros.h"

namespace minir {
class OpState;
class Operation;
} // namespace minir

namespace minir::detail {

/// An overload that takes this shows that a name still means the interface's own function.
struct InterfaceProbe {};

template <class View> View viewAs(Operation *op) { return View(op); }
template <class View, class Root> View viewAs(StorageHandle<Root> handle) { return View(handle.getImpl()); }

/// Gives `Target` an interface from outside: the deriving class has the methods, each of which takes the
/// subject as a first parameter.
template <class InterfaceT, class Target> struct ExternalModel {
  using Interface = InterfaceT;
  using ModelledClass = Target;
};
template <class T>
concept IsExternalModel = requires {
  typename T::ModelledClass;
};

} // namespace minir::detail

// clang-format off
#define MINIR_METHODS(...)                                                                                           \
  struct Methods {                                                                                                   \
    using Owner = Interface;                                                                                         \
    MINIR_FOR_EACH(MINIR_METHOD_POINTER, __VA_ARGS__)                                                                \
  };                                                                                                                 \
  MINIR_FOR_EACH(MINIR_METHOD, __VA_ARGS__)                                                                          \
  template <class Impl> static constexpr Methods kMethodsOf = {MINIR_FOR_EACH(MINIR_METHOD_ENTRY, __VA_ARGS__)}

#define MINIR_METHOD_POINTER(Result, name, ...) Result (*name)(InterfaceSubject __VA_OPT__(,) __VA_ARGS__);
#define MINIR_METHOD_ENTRY(Result, name, ...) name##Of<Impl, Interface __VA_OPT__(,) __VA_ARGS__>,
#define MINIR_METHOD(Result, name, ...)                                                                              \
  template <class... Args> Result name(Args &&...args) const {                                                       \
    auto *methods = static_cast<const Methods *>(Interface::findMethods(getInterfaceSubject()));                     \
    return methods->name(getInterfaceSubject(), std::forward<Args>(args)...);                                        \
  }                                                                                                                  \
  static void name(::minir::detail::InterfaceProbe) {}                                                               \
  template <class Impl, class Default, class... Args>                                                                \
  static Result name##Of([[maybe_unused]] InterfaceSubject subject, Args... args) {                                  \
    using ::minir::detail::viewAs, ::minir::detail::IsExternalModel;                                                 \
    constexpr bool isInherited = requires { Impl::name(::minir::detail::InterfaceProbe()); };                        \
    if constexpr (IsExternalModel<Impl> && requires(Impl model) { model.name(subject, args...); }) {                 \
      return Impl().name(subject, args...);                                                                          \
    } else if constexpr (IsExternalModel<Impl> && requires { Impl::name(args...); }) {                               \
      return Impl::name(args...);                                                                                    \
    } else if constexpr (!IsExternalModel<Impl> && !isInherited && requires(Impl self) { self.name(args...); }) {    \
      return viewAs<Impl>(subject).name(args...);                                                                    \
    } else if constexpr (!isInherited && MINIR_DECLARES(Impl, typename Default::Methods, name) &&                    \
                         !MINIR_DECLARES(typename Default::InterfaceRoot, typename Default::Methods, name)) {        \
      static_assert(::minir::detail::kNever<Impl>,                                                                   \
                    "the interface's method must be public, and be `" #Result " " #name "(" #__VA_ARGS__ ")`");      \
      ::minir::reportFatalError(#name);                                                                              \
    } else if constexpr (requires(Default self) { self.name##ByDefault(args...); }) {                                \
      return viewAs<Default>(subject).name##ByDefault(args...);                                                      \
    } else {                                                                                                         \
      static_assert(::minir::detail::kNever<Impl>,                                                                   \
                    "the interface needs the method `" #Result " " #name "(" #__VA_ARGS__ ")`: define it");          \
      ::minir::reportFatalError(#name);                                                                              \
    }                                                                                                                \
  }
// clang-format on
