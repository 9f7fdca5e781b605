// Stopping on misuse of the API. Bad *input* never comes here: it gets a diagnostic and `failure()`.
#pragma once

#include "minir/Support/StringRef.h"

namespace minir {

/// Prints `message` to standard error and aborts.
[[noreturn]] void reportFatalError(StringRef message);

namespace detail {
[[noreturn]] void reportIndexOutOfRange(size_t index, size_t size);

/// The bounds check of every container. It is on in every build.
MINIR_ALWAYS_INLINE constexpr void checkIndex(size_t index, size_t size) {
  if (index >= size) [[unlikely]]
    reportIndexOutOfRange(index, size);
}

/// Checks that `[start, start + length)` lies within `size` elements.
MINIR_ALWAYS_INLINE constexpr void checkSlice(size_t start, size_t length, size_t size) {
  if (start > size || length > size - start) [[unlikely]]
    reportIndexOutOfRange(start > size ? start : start + length, size);
}
} // namespace detail

} // namespace minir
