// A signed integer of 128 bits, in which a sum or product of two 64-bit numbers is exact.
#pragma once

#include "minir/Support/MathExtras.h"

#include <compare>
#include <concepts>

namespace minir {

/// Arithmetic wraps modulo 2^128. Compilers have such a type only for 64-bit processors.
class Int128 {
public:
  template <std::integral T>
  constexpr Int128(T value) : high(std::is_signed_v<T> && int64_t(value) < 0 ? -1 : 0), low(value) {}
  /// The low bits.
  template <std::integral T> constexpr explicit operator T() const { return T(low); }

  friend constexpr Int128 operator+(Int128 a, Int128 b) {
    uint64_t sum = a.low + b.low, carry = sum < a.low;
    return {uint64_t(a.high) + uint64_t(b.high) + carry, sum};
  }
  friend constexpr Int128 operator-(Int128 a, Int128 b) { return a + b * -1; }
  friend constexpr Int128 operator*(Int128 a, Int128 b) {
    return {multiplyHigh(a.low, b.low) + a.low * uint64_t(b.high) + uint64_t(a.high) * b.low, a.low * b.low};
  }
  constexpr Int128 &operator+=(Int128 other) { return *this = *this + other; }
  /// `n` is at most 64.
  constexpr Int128 operator<<(unsigned n) const { return *this * (Int128(maskOfWidth(n)) + 1); }
  /// The 64 bits from bit `n` up, where `n` is at most 64.
  constexpr uint64_t getBitsFrom(unsigned n) const { return uint64_t((*this << (64 - n)).high); }
  friend constexpr auto operator<=>(const Int128 &,
                                    const Int128 &) = default; // NOLINT(modernize-use-nullptr)

private:
  constexpr Int128(uint64_t high, uint64_t low) : high(int64_t(high)), low(low) {}

  int64_t high; // First, so that it decides a comparison.
  uint64_t low;
};

} // namespace minir
