// A floating-point number in one of four formats: f16, bf16, f32 or f64.
//
// It is stored as its bits, so signed zeros and the payloads of NaNs survive. Arithmetic is done in double
// and rounded again. That is exact: a double has more than twice the digits of the narrower formats, and then
// rounding twice equals rounding once. The only rounding mode is to nearest, ties to even.
#pragma once

#include "minir/Support/APInt.h"

namespace minir {

/// A binary format laid out as IEEE 754's are, and its arithmetic on raw bits.
struct fltSemantics {
  unsigned width;
  unsigned precision; ///< Bits of the significand, with the implicit one.

  constexpr uint64_t signBit() const { return uint64_t(1) << (width - 1); }
  constexpr uint64_t quietBit() const { return uint64_t(1) << (precision - 2); }
  constexpr uint64_t infinity() const { return maskOfWidth(width - precision) << (precision - 1); }
  constexpr bool isNaN(uint64_t bits) const { return (bits & ~signBit()) > infinity(); }

  /// The value of `bits`, exactly.
  double decode(uint64_t bits) const {
    if (width == 64)
      return __builtin_bit_cast(double, bits);
    return width == 32 ? __builtin_bit_cast(float, uint32_t(bits)) : decodeNarrow(bits);
  }
  /// The bits of the number nearest to `value`.
  uint64_t encode(double value) const {
    if (width == 64)
      return __builtin_bit_cast(uint64_t, value);
    return width == 32 ? __builtin_bit_cast(uint32_t, float(value)) : encodeNarrow(value);
  }
  /// Like `encode`, for the result of an operation on `lhs` and `rhs`. Processors disagree on which NaN
  /// results, so choose: the first operand that is one, made quiet, or else the positive quiet NaN.
  uint64_t encodeResult(double value, uint64_t lhs, uint64_t rhs) const {
    if (value == value)
      return encode(value);
    return (isNaN(lhs) ? lhs : isNaN(rhs) ? rhs : infinity()) | quietBit();
  }
  /// The bits of the number nearest to an integer. Going through a double would round twice.
  uint64_t encodeInteger(uint64_t magnitude, bool isNegative) const;

  double decodeNarrow(uint64_t bits) const;
  uint64_t encodeNarrow(double value) const;
};

class APFloat {
public:
  enum roundingMode { rmNearestTiesToEven };
  enum opStatus { opOK = 0, opInexact = 0x10 };
  enum cmpResult { cmpLessThan, cmpEqual, cmpGreaterThan, cmpUnordered };

  static const fltSemantics &IEEEhalf() { return formats[0]; }
  static const fltSemantics &BFloat() { return formats[1]; }
  static const fltSemantics &IEEEsingle() { return formats[2]; }
  static const fltSemantics &IEEEdouble() { return formats[3]; }
  static unsigned getSizeInBits(const fltSemantics &format) { return format.width; }
  static unsigned semanticsPrecision(const fltSemantics &format) { return format.precision; }

  explicit APFloat(double value) : APFloat(fromDouble(IEEEdouble(), value)) {}
  explicit APFloat(float value) : APFloat(fromBits(IEEEsingle(), __builtin_bit_cast(uint32_t, value))) {}
  APFloat(const fltSemantics &format) : format(&format) {}
  APFloat(const fltSemantics &format, const APInt &bits) : format(&format), bits(bits.getZExtValue()) {}
  /// The *value* `integer`, not these bits.
  template <std::integral T>
  APFloat(const fltSemantics &format, T integer)
      : format(&format), bits(format.encodeInteger(integer, false)) {}

  static APFloat fromBits(const fltSemantics &format, uint64_t bits) {
    return {format, APInt(format.width, bits)};
  }
  static APFloat fromDouble(const fltSemantics &format, double value) {
    return fromBits(format, format.encode(value));
  }
  static APFloat getZero(const fltSemantics &format, bool negative = false) {
    return make(format, 0, negative);
  }
  static APFloat getOne(const fltSemantics &format, bool negative = false) {
    return fromDouble(format, negative ? -1 : 1);
  }
  static APFloat getInf(const fltSemantics &format, bool negative = false) {
    return make(format, format.infinity(), negative);
  }
  static APFloat getLargest(const fltSemantics &format, bool negative = false) {
    return make(format, format.infinity() - 1, negative);
  }
  static APFloat getNaN(const fltSemantics &format, bool negative = false) {
    return make(format, format.infinity() | format.quietBit(), negative);
  }
  static APFloat getQNaN(const fltSemantics &format, bool negative = false) {
    return getNaN(format, negative);
  }

  const fltSemantics &getSemantics() const { return *format; }
  uint64_t getBits() const { return bits; }
  APInt bitcastToAPInt() const { return {format->width, bits}; }
  double convertToDouble() const { return format->decode(bits); }
  float convertToFloat() const { return float(convertToDouble()); }
  /// Changes the format, rounding if need be.
  opStatus convert(const fltSemantics &newFormat, roundingMode, bool *losesInfo);
  opStatus convertFromAPInt(const APInt &integer, bool isSigned, roundingMode);

  bool isNegative() const { return bits & format->signBit(); }
  bool isZero() const { return magnitude() == 0; }
  bool isPosZero() const { return bits == 0; }
  bool isNegZero() const { return bits == format->signBit(); }
  bool isNaN() const { return format->isNaN(bits); }
  bool isInfinity() const { return magnitude() == format->infinity(); }
  bool isPosInfinity() const { return bits == format->infinity(); }
  bool isNegInfinity() const { return isInfinity() && isNegative(); }
  bool isFinite() const { return magnitude() < format->infinity(); }
  bool isNormal() const { return isFinite() && magnitude() >> (format->precision - 1); }
  bool isInteger() const;
  bool isNonZero() const { return !isZero(); }
  bool isFiniteNonZero() const { return isFinite() && !isZero(); }
  /// Whether 1 / x is exact and normal, as it is for most powers of two. If so, `inverse` gets it.
  bool getExactInverse(APFloat *inverse) const {
    APFloat quotient = getOne(*format) / *this;
    bool isExact = isNormal() && quotient.isNormal() && (bits & maskOfWidth(format->precision - 1)) == 0;
    if (isExact && inverse)
      *inverse = quotient;
    return isExact;
  }
  bool isExactlyValue(double value) const { return bits == format->encode(value); }
  bool bitwiseIsEqual(const APFloat &other) const { return format == other.format && bits == other.bits; }

  /// These compare values: the zeros are equal, and a NaN is equal to nothing.
  cmpResult compare(const APFloat &rhs) const;
  bool operator==(const APFloat &rhs) const { return convertToDouble() == rhs.convertToDouble(); }
  std::partial_ordering operator<=>(const APFloat &rhs) const {
    return convertToDouble() <=> rhs.convertToDouble();
  }

  void changeSign() { bits ^= format->signBit(); }
  void clearSign() { bits = magnitude(); }
  APFloat operator-() const { return make(*format, magnitude(), !isNegative()); }
  APFloat operator+(const APFloat &rhs) const {
    return round(convertToDouble() + rhs.convertToDouble(), rhs);
  }
  APFloat operator-(const APFloat &rhs) const {
    return round(convertToDouble() - rhs.convertToDouble(), rhs);
  }
  APFloat operator*(const APFloat &rhs) const {
    return round(convertToDouble() * rhs.convertToDouble(), rhs);
  }
  APFloat operator/(const APFloat &rhs) const {
    return round(convertToDouble() / rhs.convertToDouble(), rhs);
  }

  /// In place. Unlike LLVM's, they do not say whether they rounded.
  void add(const APFloat &rhs, roundingMode) { *this = *this + rhs; }
  void subtract(const APFloat &rhs, roundingMode) { *this = *this - rhs; }
  void multiply(const APFloat &rhs, roundingMode) { *this = *this * rhs; }
  void divide(const APFloat &rhs, roundingMode) { *this = *this / rhs; }

  void print(raw_ostream &os) const;

private:
  static constexpr fltSemantics formats[] = {{16, 11}, {16, 8}, {32, 24}, {64, 53}};

  static APFloat make(const fltSemantics &format, uint64_t magnitude, bool negative) {
    return fromBits(format, magnitude | (negative ? format.signBit() : 0));
  }
  uint64_t magnitude() const { return bits & ~format->signBit(); }
  APFloat round(double result, const APFloat &rhs) const;

  const fltSemantics *format;
  uint64_t bits = 0;
};

raw_ostream &operator<<(raw_ostream &os, const APFloat &value);
uint64_t hash_value(const APFloat &value);

inline APFloat neg(APFloat x) { return -x; }
/// These put -0 before 0. The first two give NaN if either operand is one, the others only if both are.
inline APFloat minimum(APFloat a, APFloat b) {
  return a.isNaN() || a < b || (a == b && a.isNegative()) ? a : b;
}
inline APFloat maximum(APFloat a, APFloat b) { return -minimum(-a, -b); }
inline APFloat minnum(APFloat a, APFloat b) { return a.isNaN() ? b : b.isNaN() ? a : minimum(a, b); }
inline APFloat maxnum(APFloat a, APFloat b) { return -minnum(-a, -b); }

} // namespace minir
