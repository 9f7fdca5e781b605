// A chain of `dyn_cast`s written as an expression. The first case that fits runs:
//
//   int cost = TypeSwitch<Operation *, int>(op)
//                  .Case<arith::MulIOp, arith::MulFOp>([](auto) { return 3; })
//                  .Case([](arith::ConstantOp) { return 0; })
//                  .Default([](Operation *) { return 1; });
#pragma once

#include "minir/Support/Casting.h"

#include <optional>

namespace minir {
namespace detail {
/// The class of a lambda's parameter. Only for use in `decltype`.
template <class Result, class Lambda, class Parameter>
std::remove_cv_t<std::remove_pointer_t<std::remove_cvref_t<Parameter>>>
parameterOf(Result (Lambda::*)(Parameter) const);
} // namespace detail

template <class T, class Result = void> class TypeSwitch {
  static constexpr bool isVoid = std::is_void_v<Result>;

public:
  explicit TypeSwitch(const T &subject) : subject(subject) {}

  /// With no classes given, the class is that of the lambda's parameter.
  template <class... Classes, class Fn> TypeSwitch &Case(Fn &&fn) {
    if constexpr (sizeof...(Classes) == 0)
      tryCase<decltype(detail::parameterOf(&std::remove_cvref_t<Fn>::operator()))>(fn);
    else
      (tryCase<Classes>(fn), ...);
    return *this;
  }

  /// Takes a callable or a plain result.
  template <class Otherwise> Result Default(Otherwise &&otherwise) {
    if constexpr (std::is_invocable_v<Otherwise, T &>) {
      if (!result)
        run(otherwise, subject);
    } else if (!result) {
      result.emplace(std::forward<Otherwise>(otherwise));
    }
    if constexpr (!isVoid)
      return std::move(*result);
  }

  operator std::conditional_t<isVoid, bool, Result>() requires(!isVoid) {
    if (!result)
      reportFatalError("no case of a TypeSwitch fits, and it has no Default");
    return std::move(*result);
  }

private:
  template <class Class, class Fn> void tryCase(Fn &fn) {
    if (!result && isa<Class>(subject))
      run(fn, cast<Class>(subject));
  }
  template <class Fn, class Argument> void run(Fn &fn, Argument &&argument) {
    if constexpr (isVoid) {
      fn(argument);
      result = true;
    } else {
      result.emplace(fn(argument));
    }
  }

  T subject;
  std::optional<std::conditional_t<isVoid, bool, Result>> result;
};

} // namespace minir
