// A floating-point number in one of MLIR's formats of up to 64 bits: f16, bf16, f32, f64 or one of 8 bits.
//
// It is stored as its bits, so signed zeros and the payloads of NaNs survive. Arithmetic is done in double
// and rounded again. That is exact: a double has more than twice the digits of the narrower formats, and then
// rounding twice equals rounding once. The only rounding mode is to nearest, ties to even.
#pragma once

#include "minir/Support/APInt.h"

#include <string_view>

namespace minir {

/// A binary format, and its arithmetic on raw bits: a sign, an exponent and a fraction, as in IEEE 754.
struct fltSemantics {
  /// Most formats of 8 bits have no infinity, and spend only one code on NaN. What overflows becomes NaN.
  enum Specials {
    IEEE,
    NaNIsAllOnes,
    NaNIsNegativeZero,
    /// Only an exponent: no sign and no zero. All ones is NaN.
    PowersOfTwo
  };
  const char *name; ///< Of the type.
  unsigned width;
  unsigned precision; ///< Bits of the significand, with the implicit one.
  int bias;           ///< Of the exponent.
  Specials specials = IEEE;

  constexpr uint64_t signBit() const { return specials == PowersOfTwo ? 0 : uint64_t(1) << (width - 1); }
  constexpr uint64_t quietBit() const { return specials == IEEE ? uint64_t(1) << (precision - 2) : 0; }
  /// The code after that of the largest number. Where there is no infinity, that is NaN.
  constexpr uint64_t infinity() const {
    if (specials == IEEE)
      return maskOfWidth(width - precision) << (precision - 1);
    return specials == NaNIsNegativeZero ? signBit() : maskOfWidth(width) & ~signBit();
  }
  constexpr bool isNaN(uint64_t bits) const {
    if (specials == IEEE)
      return (bits & ~signBit()) > infinity();
    return (specials == NaNIsNegativeZero ? bits : bits & ~signBit()) == infinity();
  }
  constexpr uint64_t negate(uint64_t bits) const {
    bool hasNoOpposite = specials == NaNIsNegativeZero && (bits & ~signBit()) == 0;
    return hasNoOpposite ? bits : bits ^ signBit();
  }

  /// The value of `bits`, exactly.
  double decode(uint64_t bits) const {
    if (width == 64)
      return std::bit_cast<double>(bits);
    return width == 32 ? std::bit_cast<float>(uint32_t(bits)) : decodeNarrow(bits);
  }
  /// The bits of the number nearest to `value`.
  uint64_t encode(double value) const {
    if (width == 64)
      return std::bit_cast<uint64_t>(value);
    return width == 32 ? std::bit_cast<uint32_t>(float(value)) : encodeNarrow(value);
  }
  /// Like `encode`, for the result of an operation on `lhs` and `rhs`. Processors disagree on which NaN
  /// results, so choose: the first operand that is one, made quiet, or else the positive quiet NaN.
  uint64_t encodeResult(double value, uint64_t lhs, uint64_t rhs) const {
    if (value == value)
      return encode(value);
    if (isNaN(lhs))
      return lhs | quietBit();
    return (isNaN(rhs) ? rhs : infinity()) | quietBit();
  }
  /// The bits of the number nearest to an integer. Going through a double would round twice.
  uint64_t encodeInteger(uint64_t magnitude, bool isNegative) const;

  double decodeNarrow(uint64_t bits) const;
  uint64_t encodeNarrow(double value) const;
};

class APFloat {
public:
  enum roundingMode { rmNearestTiesToEven };
  /// The exceptions of IEEE 754, as bits. Overflow and underflow come with `opInexact`.
  enum opStatus {
    opOK = 0,
    opInvalidOp = 1,
    opDivByZero = 2,
    opOverflow = 4,
    opUnderflow = 8,
    opInexact = 16
  };
  enum cmpResult { cmpLessThan, cmpEqual, cmpGreaterThan, cmpUnordered };

  static const fltSemantics &IEEEhalf() { return formats[0]; }
  static const fltSemantics &BFloat() { return formats[1]; }
  static const fltSemantics &IEEEsingle() { return formats[2]; }
  static const fltSemantics &IEEEdouble() { return formats[3]; }
  static const fltSemantics &Float8E5M2() { return formats[4]; }
  static const fltSemantics &Float8E4M3() { return formats[5]; }
  static const fltSemantics &Float8E3M4() { return formats[6]; }
  static const fltSemantics &Float8E4M3FN() { return formats[7]; }
  static const fltSemantics &Float8E5M2FNUZ() { return formats[8]; }
  static const fltSemantics &Float8E4M3FNUZ() { return formats[9]; }
  static const fltSemantics &Float8E4M3B11FNUZ() { return formats[10]; }
  static const fltSemantics &Float8E8M0FNU() { return formats[11]; }
  /// The format of the type that is spelled `name`, or null.
  static const fltSemantics *lookupSemantics(std::string_view name);
  static unsigned getSizeInBits(const fltSemantics &format) { return format.width; }
  static unsigned semanticsPrecision(const fltSemantics &format) { return format.precision; }

  explicit APFloat(double value) : APFloat(fromDouble(IEEEdouble(), value)) {}
  explicit APFloat(float value) : APFloat(fromBits(IEEEsingle(), std::bit_cast<uint32_t>(value))) {}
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
  bool isZero() const { return convertToDouble() == 0; }
  bool isPosZero() const { return isZero() && !isNegative(); }
  bool isNegZero() const { return isZero() && isNegative(); }
  bool isNaN() const { return format->isNaN(bits); }
  bool isSignaling() const { return isNaN() && format->quietBit() && !(bits & format->quietBit()); }
  APFloat makeQuiet() const { return fromBits(*format, bits | format->quietBit()); }
  bool isDenormal() const { return isFiniteNonZero() && !isNormal(); }
  bool isInfinity() const { return magnitude() == format->infinity() && !isNaN(); }
  bool isPosInfinity() const { return isInfinity() && !isNegative(); }
  bool isNegInfinity() const { return isInfinity() && isNegative(); }
  bool isFinite() const { return !isNaN() && !isInfinity(); }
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

  void changeSign() { bits = format->negate(bits); }
  void clearSign() { bits = isNegative() ? format->negate(bits) : bits; }
  APFloat operator-() const { return fromBits(*format, format->negate(bits)); }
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

  /// The same in place.
  opStatus add(const APFloat &rhs, roundingMode);
  opStatus subtract(const APFloat &rhs, roundingMode mode) { return add(rhs.isNaN() ? rhs : -rhs, mode); }
  opStatus multiply(const APFloat &rhs, roundingMode);
  opStatus divide(const APFloat &rhs, roundingMode);

  /// With all the digits that tell two numbers of the format apart: `2`, `0.333333343`, `1.0E+10`, `+Inf`.
  void print(raw_ostream &os) const;

private:
  static constexpr fltSemantics formats[] = {{"f16", 16, 11, 15},
                                             {"bf16", 16, 8, 127},
                                             {"f32", 32, 24, 127},
                                             {"f64", 64, 53, 1023},
                                             {"f8E5M2", 8, 3, 15},
                                             {"f8E4M3", 8, 4, 7},
                                             {"f8E3M4", 8, 5, 3},
                                             {"f8E4M3FN", 8, 4, 7, fltSemantics::NaNIsAllOnes},
                                             {"f8E5M2FNUZ", 8, 3, 16, fltSemantics::NaNIsNegativeZero},
                                             {"f8E4M3FNUZ", 8, 4, 8, fltSemantics::NaNIsNegativeZero},
                                             {"f8E4M3B11FNUZ", 8, 4, 11, fltSemantics::NaNIsNegativeZero},
                                             {"f8E8M0FNU", 8, 1, 127, fltSemantics::PowersOfTwo}};

  static APFloat make(const fltSemantics &format, uint64_t magnitude, bool negative) {
    return fromBits(format, negative ? format.negate(magnitude) : magnitude);
  }
  uint64_t magnitude() const { return bits & ~format->signBit(); }
  APFloat round(double result, const APFloat &rhs) const;
  opStatus getRoundingStatus(bool isExact) const;
  opStatus assignResult(const APFloat &result, const APFloat &rhs, bool isExact);

  const fltSemantics *format;
  uint64_t bits = 0;
};

raw_ostream &operator<<(raw_ostream &os, const APFloat &value);
uint64_t hash_value(const APFloat &value);

inline APFloat neg(APFloat x) { return -x; }
/// These put -0 before 0. The first two give NaN if either operand is one, the others only if both are, or if
/// one is a signaling NaN.
APFloat minimum(APFloat a, APFloat b);
inline APFloat maximum(APFloat a, APFloat b) { return -minimum(-a, -b); }
APFloat minnum(APFloat a, APFloat b);
inline APFloat maxnum(APFloat a, APFloat b) { return -minnum(-a, -b); }

} // namespace minir
