// The text of anything that can be printed.
#pragma once

#include "minir/Support/raw_ostream.h"

namespace minir {

template <class T> std::string debugString(T &&value) {
  std::string text;
  raw_string_ostream os(text);
  os << value;
  return text;
}

template <class T> std::string to_string(const T &value) { return debugString(value); }

} // namespace minir
