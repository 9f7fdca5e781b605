// Success or failure, as types that cannot be mistaken for a bool or ignored by accident.
#pragma once

#include "minir/Support/Compiler.h"

#include <optional>
#include <type_traits>
#include <utility>

namespace minir {

class [[nodiscard]] LogicalResult {
public:
  static constexpr LogicalResult success(bool isSuccess = true) { return LogicalResult(isSuccess); }
  static constexpr LogicalResult failure(bool isFailure = true) { return LogicalResult(!isFailure); }
  constexpr bool succeeded() const { return isSuccess; }
  constexpr bool failed() const { return !isSuccess; }

private:
  constexpr explicit LogicalResult(bool isSuccess) : isSuccess(isSuccess) {}
  bool isSuccess;
};

constexpr LogicalResult success(bool isSuccess = true) { return LogicalResult::success(isSuccess); }
constexpr LogicalResult failure(bool isFailure = true) { return LogicalResult::failure(isFailure); }
constexpr bool succeeded(LogicalResult result) { return result.succeeded(); }
constexpr bool failed(LogicalResult result) { return result.failed(); }

/// A result that is true on *failure*, so that parsing steps chain with `||`.
class [[nodiscard]] ParseResult : public LogicalResult {
public:
  constexpr ParseResult(LogicalResult result = success()) : LogicalResult(result) {}
  constexpr explicit operator bool() const { return failed(); }
};

/// A value, or failure. Test it with `failed` or `succeeded`.
template <class T> class [[nodiscard]] FailureOr : public std::optional<T> {
public:
  FailureOr() = default;
  FailureOr(LogicalResult) {}
  FailureOr(T &&value) : std::optional<T>(std::move(value)) {}
  FailureOr(const T &value) : std::optional<T>(value) {}
  template <class U>
  requires std::is_constructible_v<T, U> FailureOr(const FailureOr<U> &other) {
    if (succeeded(other))
      this->emplace(*other);
  }

  operator LogicalResult() const { return success(has_value()); }

private:
  using std::optional<T>::operator bool;
  using std::optional<T>::has_value;
};

} // namespace minir
