// Formatted text: `format("%5.1f", x)` as printf does it, and `formatv("{0} has {1,3} uses", name, count)`.
//
// A field of formatv is `{index,width:style}`, and each part may be left out. Before the width, `-` pads on
// the right and `=` on both sides; a character to pad with may come before those. The style of a float is F,
// E or P (per cent), that of an integer D, N (with commas), x or X; a count of digits may follow. That of a
// string is its greatest length. Anything else prints as it does to a stream, a range with commas. `{{` is a
// brace.
//
// These are for code that comes from LLVM. minir/FmtFormatters.h lets fmt print the IR.
#pragma once

#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

namespace minir {

/// Unlike in LLVM, the text is made at once, so the result may be kept.
struct FormattedText : std::string {
  std::string str() const { return *this; }
};

MINIR_TAKES_PRINTF_FORMAT FormattedText format(const char *pattern, ...);
FormattedText left_justify(StringRef text, unsigned width);
FormattedText right_justify(StringRef text, unsigned width);
inline FormattedText format_decimal(int64_t number, unsigned width) {
  return right_justify(std::to_string(number), width);
}
/// The width counts the "0x".
FormattedText format_hex(unsigned long long number, unsigned width, bool upper = false);

namespace detail {
using FormatArgument = function_ref<void(raw_ostream &, StringRef style)>;
FormattedText formatFields(StringRef pattern, ArrayRef<FormatArgument> arguments);
void printStyledBool(raw_ostream &os, bool value, StringRef style);
void printStyledString(raw_ostream &os, StringRef text, StringRef style);
void printStyledFloat(raw_ostream &os, double number, StringRef style);
void printStyledInteger(raw_ostream &os, uint64_t bits, bool isNegative, StringRef style);

template <class T> void printStyled(raw_ostream &os, const T &value, StringRef style) {
  if constexpr (std::is_same_v<T, bool>)
    printStyledBool(os, value, style);
  else if constexpr (std::is_convertible_v<const T &, std::string_view>)
    printStyledString(os, std::string_view(value), style);
  else if constexpr (std::is_floating_point_v<T>)
    printStyledFloat(os, value, style);
  else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>)
    printStyledInteger(os, value, std::is_signed_v<T> && int64_t(value) < 0, style);
  else if constexpr (requires { os << value; })
    os << value;
  else
    interleaveComma(value, os);
}
} // namespace detail

template <class... Ts> FormattedText formatv(StringRef pattern, const Ts &...values) {
  return detail::formatFields(
      pattern, std::initializer_list<detail::FormatArgument>{
                   [&](raw_ostream &os, StringRef style) { detail::printStyled(os, values, style); }...});
}

} // namespace minir
