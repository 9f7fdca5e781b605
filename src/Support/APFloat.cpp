// Conversions between the floating-point formats. The processor does f32 and f64; the narrower ones are done
// here.
#include "minir/Support/APFloat.h"

#include "minir/Support/Hashing.h"
#include "minir/Support/raw_ostream.h"

#include <cstdio>
#include <math.h>

namespace minir {

const fltSemantics *APFloat::lookupSemantics(std::string_view name) {
  for (const fltSemantics &format : formats)
    if (name == format.name)
      return &format;
  return nullptr;
}

double fltSemantics::decodeNarrow(uint64_t bits) const {
  const fltSemantics &wide = APFloat::IEEEdouble();
  if (specials != IEEE && isNaN(bits))
    return wide.decode(wide.infinity() | wide.quietBit());
  if (specials == PowersOfTwo)
    return ldexp(1.0, int(bits) - bias);
  unsigned fractionWidth = precision - 1;
  uint64_t magnitude = bits & ~signBit(), fraction = bits & maskOfWidth(fractionWidth);
  double result;
  if (magnitude >= infinity()) {
    result = wide.decode(wide.infinity() | fraction << (wide.precision - precision));
  } else {
    // A subnormal has the exponent of the smallest normal number, but no implicit one.
    int exponent = int(magnitude >> fractionWidth);
    uint64_t significand = fraction | uint64_t(exponent != 0) << fractionWidth;
    result = ldexp(double(significand), std::max(exponent, 1) - bias - int(fractionWidth));
  }
  return bits & signBit() ? -result : result;
}

uint64_t fltSemantics::encodeNarrow(double value) const {
  const fltSemantics &wide = APFloat::IEEEdouble();
  unsigned fractionWidth = precision - 1;
  auto withSign = [&](uint64_t magnitude) { return signbit(value) ? negate(magnitude) : magnitude; };
  if (isnan(value) && specials == IEEE) {
    uint64_t payload = wide.encode(value) >> (wide.precision - precision) & maskOfWidth(fractionWidth);
    return withSign(infinity() | quietBit() | payload);
  }
  if (value == 0 || !isfinite(value))
    return withSign(value == 0 ? 0 : infinity());
  if (specials == PowersOfTwo) {
    int exponent = ilogb(value) + (ldexp(value, -ilogb(value)) >= 1.5);
    return value < 0 ? infinity() : std::min<uint64_t>(std::max(exponent + bias, 0), infinity());
  }

  // Scale so that the last bit to be kept is worth one, and round to an integer. Adding the significand to
  // the exponent field lets the implicit one, and a carry out of the rounding, raise the exponent.
  int exponent = std::max(ilogb(value), 1 - bias);
  auto significand = uint64_t(nearbyint(ldexp(fabs(value), int(fractionWidth) - exponent)));
  return withSign(std::min((uint64_t(exponent + bias - 1) << fractionWidth) + significand, infinity()));
}

uint64_t fltSemantics::encodeInteger(uint64_t magnitude, bool isNegative) const {
  // If a double cannot hold it, fold the low bits into one sticky bit, which still breaks a tie the right
  // way.
  constexpr uint64_t stickyBit = 1 << 11;
  if (width < 64 && magnitude >> 53 && magnitude % stickyBit)
    magnitude = (magnitude - magnitude % stickyBit) | stickyBit;
  return encode(isNegative ? -double(magnitude) : double(magnitude));
}

APFloat::opStatus APFloat::convert(const fltSemantics &newFormat, roundingMode, bool *losesInfo) {
  APFloat converted = &newFormat == format ? *this : fromDouble(newFormat, convertToDouble());
  bool isExact = IEEEdouble().encode(converted.convertToDouble()) == IEEEdouble().encode(convertToDouble());
  *this = converted;
  if (losesInfo)
    *losesInfo = !isExact;
  return isExact ? opOK : opInexact;
}

APFloat::opStatus APFloat::convertFromAPInt(const APInt &integer, bool isSigned, roundingMode) {
  APInt magnitude = isSigned ? integer.abs() : integer;
  bits = format->encodeInteger(magnitude.getZExtValue(), isSigned && integer.isNegative());
  bool fits = magnitude.getActiveBits() <= format->precision + magnitude.countr_zero();
  return fits && isFinite() ? opOK : opInexact;
}

bool APFloat::isInteger() const { return isFinite() && trunc(convertToDouble()) == convertToDouble(); }

APFloat::cmpResult APFloat::compare(const APFloat &rhs) const {
  if (isNaN() || rhs.isNaN())
    return cmpUnordered;
  return *this < rhs ? cmpLessThan : *this == rhs ? cmpEqual : cmpGreaterThan;
}

APFloat APFloat::round(double result, const APFloat &rhs) const {
  if (format != rhs.format)
    reportFatalError("the operands of an APFloat operation differ in format");
  return fromBits(*format, format->encodeResult(result, bits, rhs.bits));
}

void APFloat::print(raw_ostream &os) const {
  // Enough decimal digits to tell any two numbers of the format apart.
  int digits = 2 + int(format->precision * 0.30103);
  char text[32];
  os.write(text, std::snprintf(text, sizeof text, "%.*g", digits, convertToDouble()));
}

raw_ostream &operator<<(raw_ostream &os, const APFloat &value) {
  value.print(os);
  return os;
}

uint64_t hash_value(const APFloat &value) { return hash_combine(&value.getSemantics(), value.getBits()); }

} // namespace minir
