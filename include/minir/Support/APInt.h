// An integer of 0 to 64 bits. It has no sign of its own: each operation says how it reads the bits.
//
// Invariant: the bits above the width are zero. Arithmetic wraps. Mixing widths, dividing by zero and asking
// for more than 64 bits (which LLVM's APInt allows) stop the program.
#pragma once

#include "minir/Support/ErrorHandling.h"
#include "minir/Support/MathExtras.h"

#include <optional>

namespace minir {

class raw_ostream;

class APInt {
public:
  static constexpr unsigned maxWidth = 64;

  APInt() = default;
  /// Keeps the lowest `width` bits of `value`. The flags are there for source compatibility.
  APInt(unsigned width, uint64_t value, bool /*isSigned*/ = false, bool /*implicitTrunc*/ = false)
      : bits(value & maskOfWidth(width)), width(width) {
    if (width > maxWidth)
      reportFatalError("an APInt has at most 64 bits");
  }

  static APInt getZero(unsigned width) { return {width, 0}; }
  static APInt getAllOnes(unsigned width) { return {width, ~uint64_t(0)}; }
  static APInt getMinValue(unsigned width) { return getZero(width); }
  static APInt getMaxValue(unsigned width) { return getAllOnes(width); }
  static APInt getSignedMaxValue(unsigned width) { return getAllOnes(width).lshr(1); }
  static APInt getSignedMinValue(unsigned width) { return ~getSignedMaxValue(width); }
  static APInt getOneBitSet(unsigned width, unsigned bit) { return APInt(width, 1).shl(bit); }
  static APInt getLowBitsSet(unsigned width, unsigned count) { return {width, maskOfWidth(count)}; }
  static APInt getHighBitsSet(unsigned width, unsigned count) { return ~getLowBitsSet(width, width - count); }
  static APInt getSignMask(unsigned width) { return getSignedMinValue(width); }

  unsigned getBitWidth() const { return width; }
  uint64_t getZExtValue() const { return bits; }
  int64_t getSExtValue() const { return SignExtend64(bits, width); }
  std::optional<uint64_t> tryZExtValue() const { return getZExtValue(); }
  std::optional<int64_t> trySExtValue() const { return getSExtValue(); }
  double roundToDouble() const { return double(bits); }
  double signedRoundToDouble() const { return double(getSExtValue()); }
  uint64_t getLimitedValue(uint64_t limit = UINT64_MAX) const { return bits < limit ? bits : limit; }
  bool getBoolValue() const { return bits != 0; }
  bool operator[](unsigned bit) const { return lshr(bit).bits & 1; }

  bool isZero() const { return bits == 0; }
  bool isOne() const { return bits == 1; }
  bool isAllOnes() const { return bits == maskOfWidth(width); }
  bool isNegative() const { return getSExtValue() < 0; }
  bool isNonNegative() const { return !isNegative(); }
  bool isStrictlyPositive() const { return getSExtValue() > 0; }
  bool isMinValue() const { return isZero(); }
  bool isMaxValue() const { return isAllOnes(); }
  bool isMinSignedValue() const { return *this == getSignedMinValue(width); }
  bool isMaxSignedValue() const { return *this == getSignedMaxValue(width); }
  bool isPowerOf2() const { return isPowerOf2_64(bits); }
  bool isNegatedPowerOf2() const { return isNegative() && (-*this).isPowerOf2(); }
  bool isSignBitSet() const { return isNegative(); }
  bool isSignMask() const { return isMinSignedValue(); }
  /// Whether it is one or more low bits.
  bool isMask() const { return bits != 0 && (bits & (bits + 1)) == 0; }
  static bool isSameValue(const APInt &a, const APInt &b) { return a.bits == b.bits; }
  bool isIntN(unsigned n) const { return getActiveBits() <= n; }
  bool isSignedIntN(unsigned n) const { return getSignificantBits() <= n; }

  unsigned logBase2() const { return Log2_64(bits); }
  unsigned ceilLogBase2() const { return (*this - 1).getActiveBits(); }
  int exactLogBase2() const { return isPowerOf2() ? int(logBase2()) : -1; }
  /// The fewest bits that hold the value as an unsigned, and as a signed, number.
  unsigned getActiveBits() const { return logBase2() + 1; }
  unsigned getSignificantBits() const { return (isNegative() ? ~*this : *this).getActiveBits() + 1; }
  unsigned countl_zero() const { return width - getActiveBits(); }
  unsigned countr_zero() const { return bits ? std::countr_zero(bits) : width; }
  unsigned countl_one() const { return (~*this).countl_zero(); }
  unsigned countr_one() const { return (~*this).countr_zero(); }
  unsigned countLeadingZeros() const { return countl_zero(); }
  unsigned countTrailingZeros() const { return countr_zero(); }
  unsigned popcount() const { return std::popcount(bits); }

  APInt zextOrTrunc(unsigned newWidth) const { return {newWidth, bits}; }
  APInt sextOrTrunc(unsigned newWidth) const { return {newWidth, uint64_t(getSExtValue())}; }
  APInt trunc(unsigned newWidth) const { return zextOrTrunc(newWidth); }
  APInt zext(unsigned newWidth) const { return zextOrTrunc(newWidth); }
  APInt sext(unsigned newWidth) const { return sextOrTrunc(newWidth); }

  APInt operator-() const { return {width, -bits}; }
  APInt operator~() const { return {width, ~bits}; }
  bool operator!() const { return isZero(); }
  APInt abs() const { return isNegative() ? -*this : *this; }
  void negate() { *this = -*this; }
  APInt &operator++() { return *this += 1; }
  APInt &operator--() { return *this -= 1; }
  APInt operator++(int) { return std::exchange(*this, *this + 1); }
  APInt operator--(int) { return std::exchange(*this, *this - 1); }
  APInt getLoBits(unsigned count) const { return *this & maskOfWidth(count); }
  void setBit(unsigned bit) { bits |= getOneBitSet(width, bit).bits; }
  void clearBit(unsigned bit) { bits &= ~getOneBitSet(width, bit).bits; }
  void flipAllBits() { *this = ~*this; }
  void lshrInPlace(unsigned n) { *this = lshr(n); }
  void ashrInPlace(unsigned n) { *this = ashr(n); }

  // The right operand of these is an APInt of the same width, or a plain number.
#define MINIR_APINT_OPERATOR(op)                                                                             \
  APInt operator op(uint64_t rhs) const { return {width, bits op rhs}; }                                     \
  APInt operator op(APInt rhs) const { return *this op alike(rhs).bits; }                                    \
  template <class T> APInt &operator op##=(T rhs) { return *this = *this op rhs; }
  MINIR_APINT_OPERATOR(+)
  MINIR_APINT_OPERATOR(-)
  MINIR_APINT_OPERATOR(*)
  MINIR_APINT_OPERATOR(&)
  MINIR_APINT_OPERATOR(|)
  MINIR_APINT_OPERATOR(^)
#undef MINIR_APINT_OPERATOR

#define MINIR_APINT_COMPARISON(name, op)                                                                     \
  bool u##name(uint64_t rhs) const { return bits op rhs; }                                                   \
  bool s##name(int64_t rhs) const { return getSExtValue() op rhs; }                                          \
  bool u##name(APInt rhs) const { return u##name(alike(rhs).bits); }                                         \
  bool s##name(APInt rhs) const { return s##name(alike(rhs).getSExtValue()); }
  MINIR_APINT_COMPARISON(lt, <)
  MINIR_APINT_COMPARISON(le, <=)
  MINIR_APINT_COMPARISON(gt, >)
  MINIR_APINT_COMPARISON(ge, >=)
#undef MINIR_APINT_COMPARISON

  bool operator==(const APInt &) const = default;
  bool operator==(uint64_t rhs) const { return bits == rhs; }
  bool eq(APInt rhs) const { return *this == rhs; }
  bool ne(APInt rhs) const { return *this != rhs; }

  /// A shift by the width or more shifts every bit out.
  APInt shl(uint64_t n) const { return {width, n < 64 ? bits << n : 0}; }
  APInt lshr(uint64_t n) const { return {width, n < 64 ? bits >> n : 0}; }
  APInt ashr(uint64_t n) const { return {width, uint64_t(getSExtValue() >> (n < 64 ? n : 63))}; }
  APInt shl(APInt n) const { return shl(n.bits); }
  APInt lshr(APInt n) const { return lshr(n.bits); }
  APInt ashr(APInt n) const { return ashr(n.bits); }
  template <class T> APInt operator<<(T n) const { return shl(n); }
  template <class T> APInt &operator<<=(T n) { return *this = shl(n); }

  APInt udiv(APInt rhs) const;
  APInt urem(APInt rhs) const;
  APInt sdiv(APInt rhs) const;
  APInt srem(APInt rhs) const;
  APInt udiv(uint64_t rhs) const { return zext(64).udiv(APInt(64, rhs)).trunc(width); }
  APInt sdiv(int64_t rhs) const { return sext(64).sdiv(APInt(64, rhs)).trunc(width); }
  uint64_t urem(uint64_t rhs) const { return zext(64).urem(APInt(64, rhs)).bits; }
  int64_t srem(int64_t rhs) const { return sext(64).srem(APInt(64, rhs)).getSExtValue(); }
  friend APInt operator+(uint64_t lhs, APInt rhs) { return rhs + lhs; }
  friend APInt operator-(uint64_t lhs, APInt rhs) { return -rhs + lhs; }
  friend APInt operator*(uint64_t lhs, APInt rhs) { return rhs * lhs; }

  /// Each gives the wrapped result, and sets `overflow` to whether the true one does not fit.
  APInt sadd_ov(APInt rhs, bool &overflow) const;
  APInt uadd_ov(APInt rhs, bool &overflow) const;
  APInt ssub_ov(APInt rhs, bool &overflow) const;
  APInt usub_ov(APInt rhs, bool &overflow) const;
  APInt smul_ov(APInt rhs, bool &overflow) const;
  APInt umul_ov(APInt rhs, bool &overflow) const;

  void print(raw_ostream &os, bool isSigned) const;

private:
  APInt alike(APInt other) const {
    if (other.width != width)
      reportFatalError("the operands of an APInt operation differ in width");
    return other;
  }

  uint64_t bits = 0;
  unsigned width = 1;
};

/// Prints it as a signed number.
raw_ostream &operator<<(raw_ostream &os, const APInt &value);
uint64_t hash_value(const APInt &value);

namespace APIntOps {
inline APInt smin(APInt a, APInt b) { return a.slt(b) ? a : b; }
inline APInt smax(APInt a, APInt b) { return a.sgt(b) ? a : b; }
inline APInt umin(APInt a, APInt b) { return a.ult(b) ? a : b; }
inline APInt umax(APInt a, APInt b) { return a.ugt(b) ? a : b; }
} // namespace APIntOps

} // namespace minir
