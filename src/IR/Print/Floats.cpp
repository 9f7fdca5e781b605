// Prints floats as MLIR does: `1.500000e+00` if six digits read back exactly, otherwise with all the digits
// that the type needs (`0.333333343`, `9.99999974E-6`), and as hexadecimal bits if that has no point or is
// not finite.
#include "IR/Print/Printer.h"

#include <bit>
#include <charconv>
#include <cmath>

namespace minir::detail {
namespace {

/// d.ddd times ten to the `exponent`, without trailing zeros.
struct Decimal {
  std::string digits;
  int exponent;
};

/// How many leading digits of `magnitude` LLVM looks at. It writes the value as an integer over a power of
/// ten, and cuts that integer down by an estimate from its bit count. If just `precision` digits survive, it
/// truncates instead of rounding; we must do the same to print the same text.
int countSurvivingDigits(double magnitude, int decimalExponent, int precision) {
  int exponent = 0;
  auto mantissa = uint64_t(std::ldexp(std::frexp(magnitude, &exponent), 53));
  exponent += std::countr_zero(mantissa) - 53;
  mantissa >>= std::countr_zero(mantissa);

  int fives = std::max(-exponent, 0);
  int bits = fives ? int(std::log2(static_cast<long double>(mantissa)) + fives * std::log2(5.0L)) + 1
                   : int(std::bit_width(mantissa)) + exponent;
  int excessBits = std::max(bits - (precision * 196 + 58) / 59, 0);
  return decimalExponent + 1 + fives - excessBits * 59 / 196;
}

/// `magnitude` is finite and positive.
Decimal toDecimal(double magnitude, int precision) {
  constexpr int kExactDigits = 48;
  char text[kExactDigits + 16] = {};
  std::to_chars(text, std::end(text), magnitude, std::chars_format::scientific, kExactDigits);
  Decimal decimal = {text[0] + std::string(text + 2, precision), std::atoi(text + kExactDigits + 3)};
  std::string &digits = decimal.digits;

  int surviving = countSurvivingDigits(magnitude, decimal.exponent, precision);
  bool roundUp = surviving > precision && digits[precision] >= '5';
  digits.resize(std::min(surviving, precision));
  digits.resize(digits.find_last_not_of(roundUp ? '9' : '0') + 1);
  if (digits.empty())
    return {"1", decimal.exponent + 1};
  digits.back() += roundUp;
  return decimal;
}

std::string formatSixDigits(double magnitude) {
  auto [digits, exponent] = magnitude == 0 ? Decimal{"0", 0} : toDecimal(magnitude, 6);
  digits.resize(7, '0');
  digits.insert(1, ".");
  digits += exponent < 0 ? "e-" : "e+";
  return digits + (std::abs(exponent) < 10 ? "0" : "") + std::to_string(std::abs(exponent));
}

/// Empty if the number would be written as a plain integer.
std::string formatAllDigits(double magnitude, int precision) {
  constexpr int kMaxPaddingZeros = 3;
  auto [digits, exponent] = toDecimal(magnitude, precision);
  int trailingZeros = exponent + 1 - int(digits.size());
  if (trailingZeros >= 0 && trailingZeros <= kMaxPaddingZeros && exponent < precision)
    return "";
  if (trailingZeros < 0 && exponent >= 0)
    return digits.insert(exponent + 1, ".");
  if (exponent < 0 && exponent >= -kMaxPaddingZeros)
    return "0." + std::string(-exponent - 1, '0') + digits;
  digits.insert(1, digits.size() == 1 ? ".0" : ".");
  return digits + (exponent < 0 ? "E" : "E+") + std::to_string(exponent);
}

} // namespace

bool printFloatValue(const APFloat &value, raw_ostream &os) {
  const fltSemantics &semantics = value.getSemantics();
  if (value.isFinite()) {
    double magnitude = std::fabs(value.convertToDouble()), readBack = 0;
    std::string text = formatSixDigits(magnitude);
    std::from_chars(text.data(), text.data() + text.size(), readBack);
    if (APFloat::fromDouble(semantics, readBack).convertToDouble() != magnitude)
      text = formatAllDigits(magnitude, 2 + APFloat::semanticsPrecision(semantics) * 59 / 196);
    if (!text.empty()) {
      os << (value.isNegative() ? "-" : "") << text;
      return true;
    }
  }
  char bits[16];
  char *end = std::to_chars(bits, std::end(bits), value.bitcastToAPInt().getZExtValue(), 16).ptr;
  os << "0x" << StringRef(bits, end - bits).upper();
  return false;
}

} // namespace minir::detail
