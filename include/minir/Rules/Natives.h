// C++ functions that rules can call. A rule file declares `Constraint IsLarge(a: Attr);`, and the program
// says
//
//   registerConstraintFunction("IsLarge", [](PatternRewriter &, IntegerAttr a) { return success(a.getInt() >
//   99); });
//
// before it reads the file. Like passes, they are registered once for the whole program, before any threads.
#pragma once

#include "minir/IR/PatternMatch.h"

#include <functional>
#include <variant>

namespace minir {

/// An argument or a result of a native.
class PDLValue {
public:
  enum class Kind { Attribute, Operation, Type, TypeRange, Value, ValueRange };
  PDLValue(Attribute attribute) : held(attribute) {}
  PDLValue(Operation *op) : held(op) {}
  PDLValue(Type type) : held(type) {}
  PDLValue(TypeRange types) : held(SmallVector<Type, 1>(types.begin(), types.end())) {}
  PDLValue(Value value) : held(value) {}
  PDLValue(ValueRange values) : held(SmallVector<Value, 1>(values.begin(), values.end())) {}
  Kind getKind() const { return Kind(held.index()); }

  /// `T` is one of the six, or a class of attribute, op, type or value. Nothing if this is not one.
  template <class T> std::optional<T> getAs() const {
    if constexpr (std::is_same_v<T, TypeRange>)
      return getRange<T, Type>();
    else if constexpr (std::is_same_v<T, ValueRange>)
      return getRange<T, Value>();
    else if constexpr (std::is_base_of_v<Attribute, T>)
      return getOne<T, Attribute>();
    else if constexpr (std::is_base_of_v<Type, T>)
      return getOne<T, Type>();
    else if constexpr (std::is_base_of_v<Value, T>)
      return getOne<T, Value>();
    else
      return getOne<T, Operation *>();
  }
  template <class T> bool isa() const { return getAs<T>().has_value(); }
  template <class T> T dyn_cast() const { return getAs<T>().value_or(T()); }
  template <class T> T cast() const {
    if (!isa<T>())
      reportFatalError("a native has cast its argument to what it is not");
    return *getAs<T>();
  }

private:
  template <class Range, class Each> std::optional<Range> getRange() const {
    const auto *all = std::get_if<SmallVector<Each, 1>>(&held);
    return all ? std::optional(Range(ArrayRef<Each>(*all))) : std::nullopt;
  }
  template <class T, class Base> std::optional<T> getOne() const {
    const Base *one = std::get_if<Base>(&held);
    if constexpr (std::is_same_v<T, Base>)
      return one ? std::optional(*one) : std::nullopt;
    else
      return one && minir::isa<T>(*one) ? std::optional<T>(minir::cast<T>(*one)) : std::nullopt;
  }

  std::variant<Attribute, Operation *, Type, SmallVector<Type, 1>, Value, SmallVector<Value, 1>> held;
};

using PDLResultList = SmallVector<PDLValue, 1>;
using PDLFunction = std::function<LogicalResult(PatternRewriter &, PDLResultList &, ArrayRef<PDLValue>)>;

namespace detail {
void registerNative(StringRef name, bool isRewrite, PDLFunction function);

template <class T> LogicalResult addNativeResult(const T &result, PDLResultList &results) {
  if constexpr (requires { result.has_value(); })
    return result.has_value() ? addNativeResult(*result, results) : failure();
  else if constexpr (std::is_convertible_v<T, LogicalResult>)
    return result;
  else if constexpr (std::is_convertible_v<T, Operation *>)
    results.emplace_back(static_cast<Operation *>(result));
  else
    results.emplace_back(result);
  return success();
}

template <class Result, class... Args>
PDLFunction wrapNative(const std::function<Result(PatternRewriter &, Args...)> &typed) {
  auto call = [typed]<size_t... I>(PatternRewriter & rewriter, PDLResultList & results,
                                   [[maybe_unused]] ArrayRef<PDLValue> given, std::index_sequence<I...>) {
    if (given.size() != sizeof...(Args) || !(given[I].template isa<std::decay_t<Args>>() && ...))
      return failure();
    if constexpr (std::is_void_v<Result>) {
      typed(rewriter, given[I].template cast<std::decay_t<Args>>()...);
      return success();
    } else {
      return addNativeResult(typed(rewriter, given[I].template cast<std::decay_t<Args>>()...), results);
    }
  };
  return [call](PatternRewriter &rewriter, PDLResultList &results, ArrayRef<PDLValue> given) {
    return call(rewriter, results, given, std::index_sequence_for<Args...>());
  };
}
inline PDLFunction wrapNative(PDLFunction function) { return function; }
} // namespace detail

/// `function` is a PDLFunction; or it takes a `PatternRewriter &` and then its arguments by their classes,
/// and gives a LogicalResult, one result, or a FailureOr of one. An argument of another class is a failure.
template <class Callable> void registerConstraintFunction(StringRef name, Callable function) {
  detail::registerNative(name, /*isRewrite=*/false, detail::wrapNative(std::function(function)));
}
/// A rewrite may also give nothing. It must not fail.
template <class Callable> void registerRewriteFunction(StringRef name, Callable function) {
  detail::registerNative(name, /*isRewrite=*/true, detail::wrapNative(std::function(function)));
}

} // namespace minir
