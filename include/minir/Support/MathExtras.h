// Integer arithmetic that C++ leaves undefined or rounds the other way.
#pragma once

#include "minir/Support/Compiler.h"

#include <bit>
#include <cstdint>
#include <type_traits>

namespace minir {

/// The lowest `width` bits set, for a width from 0 to 64.
constexpr uint64_t maskOfWidth(unsigned width) {
  return width >= 64 ? ~uint64_t(0) : (uint64_t(1) << width) - 1;
}
/// Reads the lowest `width` bits as a signed number.
constexpr int64_t SignExtend64(uint64_t bits, unsigned width) {
  return width == 0 ? 0 : int64_t(bits << (64 - width)) >> (64 - width);
}

constexpr bool isPowerOf2_64(uint64_t value) { return value && !(value & (value - 1)); }
constexpr bool isPowerOf2_32(uint32_t value) { return isPowerOf2_64(value); }
/// Rounds down; gives -1 for zero.
constexpr unsigned Log2_64(uint64_t value) { return 63 - std::countl_zero(value); }
constexpr unsigned Log2_32(uint32_t value) { return Log2_64(value); }
constexpr unsigned Log2_64_Ceil(uint64_t value) { return Log2_64(value - 1) + 1; }
/// The least power of two above `value`, and the least that is not below it; 0 if there is none.
constexpr uint64_t NextPowerOf2(uint64_t value) { return maskOfWidth(Log2_64(value) + 1) + 1; }
constexpr uint64_t PowerOf2Ceil(uint64_t value) { return NextPowerOf2(value - 1); }

constexpr bool isIntN(unsigned width, int64_t value) {
  return SignExtend64(value, width < 64 ? width : 64) == value;
}
constexpr bool isUIntN(unsigned width, uint64_t value) { return value <= maskOfWidth(width); }
template <unsigned Width> constexpr bool isInt(int64_t value) { return isIntN(Width, value); }
template <unsigned Width> constexpr bool isUInt(uint64_t value) { return isUIntN(Width, value); }
constexpr uint64_t alignDown(uint64_t value, uint64_t alignment) { return value - value % alignment; }

constexpr uint64_t divideCeil(uint64_t a, uint64_t b) { return a / b + (a % b != 0); }
constexpr uint64_t alignTo(uint64_t value, uint64_t alignment) {
  return divideCeil(value, alignment) * alignment;
}
/// As for `/`, the divisor is not zero and the quotient must fit.
constexpr int64_t divideCeilSigned(int64_t a, int64_t b) {
  return a / b + (a % b != 0 && (a < 0) == (b < 0));
}
constexpr int64_t divideFloorSigned(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}
/// The remainder in `[0, b)`, for a positive `b`.
constexpr int64_t mod(int64_t a, int64_t b) { return a % b < 0 ? a % b + b : a % b; }

/// The upper half of the full product.
constexpr uint64_t multiplyHigh(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
  return uint64_t(__uint128_t(a) * b >> 64);
#else
  // Long multiplication with digits of 32 bits.
  uint64_t aLow = uint32_t(a), aHigh = a >> 32, bLow = uint32_t(b), bHigh = b >> 32;
  uint64_t first = aHigh * bLow + (aLow * bLow >> 32), second = aLow * bHigh + uint32_t(first);
  return aHigh * bHigh + (first >> 32) + (second >> 32);
#endif
}

/// Each stores the wrapped result, and returns whether it overflowed.
template <class T> constexpr bool AddOverflow(T a, T b, T &result) {
  result = T(uint64_t(a) + uint64_t(b));
  return b > 0 ? result < a : result > a;
}
template <class T> constexpr bool SubOverflow(T a, T b, T &result) {
  result = T(uint64_t(a) - uint64_t(b));
  return b > 0 ? result > a : result < a;
}
template <class T> constexpr bool MulOverflow(T a, T b, T &result) {
#ifdef __GNUC__ // It spares a division.
  return __builtin_mul_overflow(a, b, &result);
#else
  result = T(uint64_t(a) * uint64_t(b));
  if (std::is_signed_v<T> && a == T(-1))
    return b != 0 && result == b;
  return a != 0 && result / a != b;
#endif
}

} // namespace minir
