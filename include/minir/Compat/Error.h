// `llvm::Error` and `llvm::Expected`. An error is a message here: it has no class, and need not be looked at.
#pragma once

#include "minir/Support/Format.h"
#include "minir/Support/LLVM.h"

#include <cstdlib>
#include <system_error>

namespace minir {

/// True if it is a failure.
class [[nodiscard]] Error {
public:
  explicit Error(std::string message) : message(std::move(message)) {}
  static Error success() { return {}; }
  explicit operator bool() const { return message.has_value(); }
  friend std::string toString(const Error &error) { return error.message.value_or(""); }
  friend raw_ostream &operator<<(raw_ostream &os, const Error &error) { return os << toString(error); }

private:
  Error() = default;
  std::optional<std::string> message;
};
std::string toString(const Error &error);

/// A value, or an Error.
template <class T> class [[nodiscard]] Expected : public std::optional<T> {
public:
  template <std::convertible_to<T> From>
  Expected(From &&value) : std::optional<T>(std::forward<From>(value)) {}
  Expected(Error error) : error(std::move(error)) {}
  T &get() { return **this; }
  Error takeError() { return std::exchange(error, Error::success()); }

private:
  Error error = Error::success();
};

inline std::error_code inconvertibleErrorCode() { return {}; }
inline Error createStringError(const Twine &message) { return Error(message.str()); }
inline Error createStringError(std::error_code, const Twine &message) { return Error(message.str()); }
template <class First, class... Rest>
Error createStringError(std::error_code, const char *pattern, First first, Rest... rest) {
  return Error(format(pattern, first, rest...));
}
inline Error errorCodeToError(std::error_code code) {
  return code ? Error(code.message()) : Error::success();
}
struct StringError;
template <std::same_as<StringError>> Error make_error(const Twine &message, std::error_code = {}) {
  return Error(message.str());
}

inline void consumeError(const Error &) {}
inline void logAllUnhandledErrors(const Error &error, raw_ostream &os, const Twine &banner = "") {
  if (error)
    os << banner << error << '\n';
}

/// `exitOnError(mayFail())` gives the value, or prints the error and ends the program.
class ExitOnError {
public:
  explicit ExitOnError(std::string banner = "", int status = 1) : banner(std::move(banner)), status(status) {}
  void setBanner(std::string text) { banner = std::move(text); }
  void operator()(const Error &error) const {
    logAllUnhandledErrors(error, errs(), banner);
    if (error)
      std::exit(status);
  }
  template <class T> T operator()(Expected<T> expected) const {
    (*this)(expected.takeError());
    return std::move(*expected);
  }

private:
  std::string banner;
  int status;
};

template <class Result> auto cantFail(Result result) { return ExitOnError("cantFail: ")(std::move(result)); }

} // namespace minir
