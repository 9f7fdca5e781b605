// Characters, numbers as text, and lists of words. Nothing here depends on the locale.
#pragma once

#include "minir/Support/APInt.h"
#include "minir/Support/STLExtras.h"

namespace minir {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isAlpha(char c) { return isLower(c) || isUpper(c); }
constexpr bool isAlnum(char c) { return isAlpha(c) || isDigit(c); }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return isUpper(c) ? char(c - 'A' + 'a') : c; }
constexpr char toUpper(char c) { return isLower(c) ? char(c - 'a' + 'A') : c; }

inline std::string utostr(uint64_t number) { return std::to_string(number); }
inline std::string itostr(int64_t number) { return std::to_string(number); }
/// Digits above 9 are capitals, and there is no prefix.
std::string toString(const APInt &number, unsigned radix, bool isSigned);
inline std::string utohexstr(uint64_t number) { return toString(APInt(64, number), 16, false); }

template <class Separator> SmallVector<StringRef> split(StringRef text, Separator separator) {
  SmallVector<StringRef> parts;
  text.split(parts, separator);
  return parts;
}

/// Prints as nothing the first time, and as the separator after that.
class ListSeparator {
public:
  ListSeparator(StringRef separator = ", ") : separator(separator) {}
  operator StringRef() { return std::exchange(next, separator); }

private:
  StringRef separator, next;
};

} // namespace minir
