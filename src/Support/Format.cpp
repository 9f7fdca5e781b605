// Formatted text, and the switch for debugging output.
#include "minir/Support/Format.h"

#include "minir/Support/Debug.h"
#include "minir/Support/StringExtras.h"

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <fmt/format.h>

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

FormattedText left_justify(StringRef text, unsigned width) {
  return {fmt::format("{:<{}}", std::string_view(text), width)};
}
FormattedText right_justify(StringRef text, unsigned width) {
  return {fmt::format("{:>{}}", std::string_view(text), width)};
}
FormattedText format_hex(unsigned long long number, unsigned width, bool upper) {
  return {fmt::format(fmt::runtime(upper ? "0x{:0{}X}" : "0x{:0{}x}"), number, std::max(width, 3U) - 2)};
}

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

void detail::printStyledBool(raw_ostream &os, bool value, StringRef style) {
  if (style == "Y" || style == "y")
    os << (style == "Y" ? StringRef(value ? "YES" : "NO") : StringRef(value ? "yes" : "no"));
  else if (style == "D" || style == "d")
    os << int(value);
  else
    os << (style == "T" ? StringRef(value ? "TRUE" : "FALSE") : StringRef(value ? "true" : "false"));
}

void detail::printStyledString(raw_ostream &os, StringRef text, StringRef style) {
  os << text.take_front(getNumberOr(style, -1));
}

void detail::printStyledFloat(raw_ostream &os, double number, StringRef style) {
  char kind = style.empty() ? 'F' : style[0];
  StringRef digits = style.drop_while(isAlpha);
  if (!std::isfinite(number))
    os << number;
  else if (toUpper(kind) == 'E')
    os << fmt::format(fmt::runtime(kind == 'E' ? "{:.{}E}" : "{:.{}e}"), number, getNumberOr(digits, 6));
  else if (toUpper(kind) == 'P')
    os << fmt::format("{:.{}f}%", number * 100, getNumberOr(digits, 2));
  else
    os << fmt::format("{:.{}f}", number, getNumberOr(digits, 2));
}

void detail::printStyledInteger(raw_ostream &os, uint64_t bits, bool isNegative, StringRef style) {
  char kind = style.empty() ? 'D' : style[0];
  int numDigits = std::max(getNumberOr(style.drop_until(isDigit), 1), 1);
  if (toUpper(kind) == 'X') {
    os << (style.contains('-') ? "" : "0x")
       << fmt::format(fmt::runtime(kind == 'X' ? "{:0{}X}" : "{:0{}x}"), bits, numDigits);
    return;
  }
  uint64_t magnitude = isNegative ? -bits : bits;
  os << (isNegative ? "-" : "")
     << (toUpper(kind) == 'N' ? fmt::format("{}", fmt::group_digits(magnitude))
                              : fmt::format("{:0{}}", magnitude, numDigits));
}

/// Pads `text` as the part of a field after its comma says: `8`, `-8`, `=8`, or `*+8`.
static std::string applyLayout(const std::string &text, StringRef layout) {
  char fill = ' ', alignment = '>';
  if (size_t sign = layout.take_front(2).find_last_of("-=+"); sign != StringRef::npos) {
    fill = sign == 1 ? layout[0] : ' ';
    alignment = "<^>"[StringRef("-=+").find(layout[sign])];
    layout = layout.drop_front(sign + 1);
  }
  return fmt::format(fmt::runtime(fmt::format("{{:{}{}{{}}}}", fill, alignment)), text,
                     getNumberOr(layout, 0));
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
    text += applyLayout(value, width.trim());
    pattern = rest;
  }
  return text;
}

} // namespace minir
