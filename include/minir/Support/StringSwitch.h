// A `switch` on a string, as an expression: `StringSwitch<int>(word).Case("one", 1).Default(0)`.
#pragma once

#include "minir/Support/ErrorHandling.h"

#include <optional>

namespace minir {

template <class T, class Result = T> class StringSwitch {
public:
  explicit StringSwitch(StringRef subject) : subject(subject) {}

  StringSwitch &Case(StringRef text, T value) { return choose(subject == text, std::move(value)); }
  StringSwitch &StartsWith(StringRef text, T value) {
    return choose(subject.starts_with(text), std::move(value));
  }
  StringSwitch &EndsWith(StringRef text, T value) {
    return choose(subject.ends_with(text), std::move(value));
  }
  /// Two or more texts, then their value.
  template <class... Rest> StringSwitch &Cases(StringRef first, StringRef second, Rest... rest) {
    StringRef either = subject == first ? first : second;
    if constexpr (sizeof...(Rest) == 1)
      return Case(either, rest...);
    else
      return Cases(either, rest...);
  }

  Result Default(T value) { return std::move(*choose(true, std::move(value)).result); }
  operator Result() {
    if (!result)
      reportFatalError("no case of a StringSwitch fits, and it has no Default");
    return std::move(*result);
  }

private:
  StringSwitch &choose(bool fits, T value) {
    if (fits && !result)
      result.emplace(std::move(value));
    return *this;
  }

  StringRef subject;
  std::optional<T> result;
};

} // namespace minir
