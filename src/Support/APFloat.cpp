// Conversions between the floating-point formats. The processor does f32 and f64; the narrower ones are done
// here.
#include "minir/Support/APFloat.h"

#include "minir/Support/Hashing.h"
#include "minir/Support/raw_ostream.h"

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

/// For the result of rounding a finite number.
APFloat::opStatus APFloat::getRoundingStatus(bool isExact) const {
  if (!isFinite())
    return opStatus(opOverflow | opInexact);
  if (isExact)
    return opOK;
  return isNormal() ? opInexact : opStatus(opUnderflow | opInexact);
}

APFloat::opStatus APFloat::convert(const fltSemantics &newFormat, roundingMode, bool *losesInfo) {
  if (losesInfo)
    *losesInfo = false;
  if (&newFormat == format)
    return opOK;
  APFloat old = *this;
  *this = fromDouble(newFormat, convertToDouble());
  if (isNaN())
    *this = makeQuiet();
  bool isExact = IEEEdouble().encode(convertToDouble()) ==
                 IEEEdouble().encode((old.isNaN() ? old.makeQuiet() : old).convertToDouble());
  if (losesInfo)
    *losesInfo = !isExact;
  if (old.isNaN())
    return old.isSignaling() ? opInvalidOp : opOK;
  if (old.isFiniteNonZero())
    return getRoundingStatus(isExact);
  return isExact ? opOK : opInexact;
}

APFloat::opStatus APFloat::convertFromAPInt(const APInt &integer, bool isSigned, roundingMode) {
  APInt magnitude = isSigned ? integer.abs() : integer;
  bits = format->encodeInteger(magnitude.getZExtValue(), isSigned && integer.isNegative());
  return getRoundingStatus(magnitude.getActiveBits() <= format->precision + magnitude.countr_zero());
}

APFloat::opStatus APFloat::assignResult(const APFloat &result, const APFloat &rhs, bool isExact) {
  bool hadNaN = isNaN() || rhs.isNaN(), hadSignal = isSignaling() || rhs.isSignaling();
  bool wereFinite = isFinite() && rhs.isFinite();
  *this = result;
  if (wereFinite)
    return getRoundingStatus(isExact);
  return hadSignal || (isNaN() && !hadNaN) ? opInvalidOp : opOK;
}

// A result is exact if undoing the operation gives the operands back.
APFloat::opStatus APFloat::add(const APFloat &rhs, roundingMode) {
  APFloat sum = *this + rhs;
  double a = convertToDouble(), b = rhs.convertToDouble(), c = sum.convertToDouble();
  return assignResult(sum, rhs, c - a == b && c - b == a);
}

/// Whether `a * b` is exactly `product`. Without their exponents, the error cannot underflow.
static bool isExactProduct(double a, double b, double product) {
  if (a == 0 || b == 0)
    return product == 0;
  int aExponent = 0, bExponent = 0;
  double aFraction = frexp(a, &aExponent), bFraction = frexp(b, &bExponent);
  return fma(aFraction, bFraction, -ldexp(product, -aExponent - bExponent)) == 0;
}

APFloat::opStatus APFloat::multiply(const APFloat &rhs, roundingMode) {
  APFloat product = *this * rhs;
  return assignResult(product, rhs,
                      isExactProduct(convertToDouble(), rhs.convertToDouble(), product.convertToDouble()));
}

APFloat::opStatus APFloat::divide(const APFloat &rhs, roundingMode) {
  APFloat quotient = *this / rhs;
  if (isFinite() && rhs.isZero()) {
    opStatus status = isZero() ? opInvalidOp : opDivByZero;
    *this = quotient;
    return status;
  }
  return assignResult(quotient, rhs,
                      isExactProduct(quotient.convertToDouble(), rhs.convertToDouble(), convertToDouble()));
}

APFloat minimum(APFloat a, APFloat b) {
  if (a.isNaN() || b.isNaN())
    return (a.isNaN() ? a : b).makeQuiet();
  return a < b || (a == b && a.isNegative()) ? a : b;
}

APFloat minnum(APFloat a, APFloat b) {
  if (a.isSignaling() || b.isSignaling())
    return (a.isSignaling() ? a : b).makeQuiet();
  if (a.isNaN() || b.isNaN())
    return a.isNaN() ? b : a;
  return minimum(a, b);
}

bool APFloat::isInteger() const { return isFinite() && trunc(convertToDouble()) == convertToDouble(); }

APFloat::cmpResult APFloat::compare(const APFloat &rhs) const {
  if (isNaN() || rhs.isNaN())
    return cmpUnordered;
  if (*this == rhs)
    return cmpEqual;
  return *this < rhs ? cmpLessThan : cmpGreaterThan;
}

APFloat APFloat::round(double result, const APFloat &rhs) const {
  if (format != rhs.format)
    reportFatalError("the operands of an APFloat operation differ in format");
  return fromBits(*format, format->encodeResult(result, bits, rhs.bits));
}

raw_ostream &operator<<(raw_ostream &os, const APFloat &value) {
  value.print(os);
  return os;
}

uint64_t hash_value(const APFloat &value) { return hash_combine(&value.getSemantics(), value.getBits()); }

} // namespace minir
