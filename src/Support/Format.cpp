// Formatted text, and the switch for debugging output.
#include "minir/Support/Format.h"

#include "minir/Support/Debug.h"
#include "minir/Support/StringExtras.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace minir {

bool DebugFlag = std::getenv("MINIR_DEBUG") != nullptr;

FormattedText format(const char *pattern, ...) {
  va_list arguments, copy;
  va_start(arguments, pattern);
  va_copy(copy, arguments);
  int size = std::vsnprintf(nullptr, 0, pattern, copy);
  FormattedText text{std::string(size < 0 ? 0 : size, ' ')};
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  va_end(copy);
  va_end(arguments);
  return text;
}

static std::string getPadding(StringRef text, size_t width, char fill = ' ') {
  return std::string(width > text.size() ? width - text.size() : 0, fill);
}
FormattedText left_justify(StringRef text, unsigned width) { return {text.str() + getPadding(text, width)}; }
FormattedText right_justify(StringRef text, unsigned width) { return {getPadding(text, width) + text.str()}; }

std::string toString(const APInt &number, unsigned radix, bool isSigned) {
  if (radix < 2 || radix > 36)
    reportFatalError("toString: the radix must be from 2 to 36");
  bool isNegative = isSigned && number.isNegative();
  uint64_t rest = (isNegative ? -number : number).getZExtValue();
  std::string text;
  do
    text.insert(text.begin(), "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % radix]);
  while (rest /= radix);
  return isNegative ? '-' + text : text;
}

static int getNumberOr(StringRef text, int otherwise) {
  text.trim().getAsInteger(10, otherwise);
  return otherwise;
}

void detail::printStyledFloat(raw_ostream &os, double number, StringRef style) {
  char kind = style.empty() || isDigit(style[0]) ? 'F' : style[0];
  StringRef digits = style.drop_while(isAlpha);
  if (toUpper(kind) == 'E')
    os << format(kind == 'E' ? "%.*E" : "%.*e", getNumberOr(digits, 6), number);
  else if (toUpper(kind) == 'P')
    os << format("%.*f%%", getNumberOr(digits, 2), number * 100);
  else
    os << format("%.*f", getNumberOr(digits, 2), number);
}

void detail::printStyledInteger(raw_ostream &os, uint64_t bits, bool isNegative, StringRef style) {
  std::string digits = utostr(isNegative ? -bits : bits);
  if (style.starts_with('x') || style.starts_with('X')) {
    digits = style[0] == 'x' ? StringRef(utohexstr(bits)).lower() : utohexstr(bits);
    os << (style.contains('-') ? "" : "0x");
  } else if (isNegative) {
    os << '-';
  }
  os << getPadding(digits, getNumberOr(style.drop_until(isDigit), 0), '0') << digits;
}

FormattedText detail::formatFields(StringRef pattern, ArrayRef<FormatArgument> arguments) {
  FormattedText text;
  for (int next = 0; !pattern.empty();) {
    if (pattern[0] != '{' || pattern.starts_with("{{")) {
      text += pattern[0];
      pattern = pattern.drop_front(pattern[0] == '{' ? 2 : 1);
      continue;
    }
    auto [field, rest] = pattern.drop_front().split('}');
    auto [layout, style] = field.split(':');
    auto [index, width] = layout.split(',');
    std::string value;
    raw_string_ostream os(value);
    arguments[getNumberOr(index, next++)](os, style.trim());
    int columns = getNumberOr(width, 0);
    text += columns < 0 ? left_justify(value, -columns) : right_justify(value, columns);
    pattern = rest;
  }
  return text;
}

} // namespace minir
