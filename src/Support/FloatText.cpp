// Prints floats as MLIR does: `1.500000e+00` if six digits read back exactly, otherwise with all the digits
// that the type needs (`0.333333343`, `9.99999974E-6`), and as hexadecimal bits if that has no point or is
// not finite.
#include "Support/FloatText.h"

#include "minir/Support/raw_ostream.h"

#include <bit>
#include <cmath>
#include <fmt/format.h>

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
  std::string text = fmt::format("{:.{}e}", magnitude, kExactDigits);
  Decimal decimal = {text[0] + text.substr(2, precision), std::stoi(text.substr(kExactDigits + 3))};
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
  return fmt::format("{}.{:0<6}e{:+03}", digits[0], digits.substr(1), exponent);
}

std::string formatAllDigits(double magnitude, const fltSemantics &semantics) {
  int precision = 2 + int(semantics.precision) * 59 / 196;
  constexpr int kMaxPaddingZeros = 3;
  auto [digits, exponent] = toDecimal(magnitude, precision);
  int trailingZeros = exponent + 1 - int(digits.size());
  if (trailingZeros >= 0 && trailingZeros <= kMaxPaddingZeros && exponent < precision)
    return digits + std::string(trailingZeros, '0');
  if (trailingZeros < 0 && exponent >= 0)
    return digits.insert(exponent + 1, ".");
  if (exponent < 0 && exponent >= -kMaxPaddingZeros)
    return "0." + std::string(-exponent - 1, '0') + digits;
  digits.insert(1, digits.size() == 1 ? ".0" : ".");
  return fmt::format("{}E{:+}", digits, exponent);
}

} // namespace

bool printFloatValue(const APFloat &value, raw_ostream &os) {
  const fltSemantics &semantics = value.getSemantics();
  if (value.isFinite()) {
    double magnitude = std::fabs(value.convertToDouble()), readBack = 0;
    std::string text = formatSixDigits(magnitude);
    StringRef(text).getAsDouble(readBack);
    if (APFloat::fromDouble(semantics, readBack).convertToDouble() != magnitude)
      text = formatAllDigits(magnitude, semantics);
    if (StringRef(text).contains('.')) {
      os << (value.isNegative() ? "-" : "") << text;
      return true;
    }
  }
  os << fmt::format("0x{:X}", value.getBits());
  return false;
}

} // namespace minir::detail

void minir::APFloat::print(raw_ostream &os) const {
  if (isNaN())
    os << "NaN";
  else if (isInfinity())
    os << (isNegative() ? "-Inf" : "+Inf");
  else
    os << (isNegative() ? "-" : "")
       << (isZero() ? "0" : detail::formatAllDigits(std::fabs(convertToDouble()), *format));
}
