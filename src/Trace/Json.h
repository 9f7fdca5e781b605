// The little of JSON that a trace needs.
#pragma once

#include "minir/Support/raw_ostream.h"

namespace minir::detail {

/// Prints as a JSON string. It has no `<`, so no text from the input can end the script element around it.
struct JsonString {
  StringRef text;
};

inline raw_ostream &operator<<(raw_ostream &os, JsonString string) {
  os << '"';
  for (unsigned char c : string.text) {
    if (c == '"' || c == '\\')
      os << '\\' << c;
    else if (c == '\n')
      os << "\\n";
    else if (c < ' ' || c == '<')
      os << "\\u00"
         << "0123456789abcdef"[c >> 4] << "0123456789abcdef"[c & 15];
    else
      os << c;
  }
  return os << '"';
}

/// Prints nothing the first time, and then a comma.
struct JsonComma {
  bool isFirst = true;
};

inline raw_ostream &operator<<(raw_ostream &os, JsonComma &comma) {
  return std::exchange(comma.isFirst, false) ? os : os << ',';
}

} // namespace minir::detail
