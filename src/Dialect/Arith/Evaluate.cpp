// What each arith op computes: the ScalarKernel of the rows of ArithOps.def, and of the irregular ops.
#include "Support/Int128.h"
#include "minir/Dialect/Arith/IR/Arith.h"

#include <math.h>

namespace minir::arith {

static bool storeResult(APInt bits, uint64_t *results) {
  results[0] = bits.getZExtValue();
  return true;
}

// Helpers for the table's expressions.

enum class Round { Down, ToZero, Up };

static APInt divideUnsigned(APInt a, APInt b, Round round) {
  return a.udiv(b) + uint64_t(round == Round::Up && !a.urem(b).isZero());
}

static APInt divideSigned(APInt a, APInt b, Round round) {
  int64_t x = a.getSExtValue(), y = b.getSExtValue();
  if (round == Round::ToZero)
    return APInt(a.getBitWidth(), x / y);
  return APInt(a.getBitWidth(), round == Round::Down ? divideFloorSigned(x, y) : divideCeilSigned(x, y));
}

/// Any number is larger than a NaN, and +0 is larger than -0.
static double larger(double x, double y) { return isnan(y) || x > y || (x == y && signbit(y)) ? x : y; }

static APInt toFloat(APInt integer, ScalarType to, bool isSigned) {
  bool isNegative = isSigned && integer.isNegative();
  return {to.width, to.format->encodeInteger((isNegative ? -integer : integer).getZExtValue(), isNegative)};
}

static APInt toInteger(APInt bits, ScalarType from, ScalarType to, bool isSigned) {
  double whole = trunc(from.format->decode(bits.getZExtValue()));
  return APInt(to.width, isSigned ? uint64_t(int64_t(whole)) : uint64_t(whole));
}

// The table.

#define KERNEL(Class)                                                                                        \
  bool Class::evaluate([[maybe_unused]] const ScalarKernel &kernel, const uint64_t *operands,                \
                       uint64_t *results)

#define INT_BINARY(Class, name, Family, expression, ...)                                                     \
  KERNEL(Class) {                                                                                            \
    APInt a(kernel.result.width, operands[0]), b(kernel.result.width, operands[1]);                          \
    return !kernel.meets(kHazards, operands) && storeResult(expression, results);                            \
  }
#define FLOAT_BINARY(Class, name, expression, ...)                                                           \
  KERNEL(Class) {                                                                                            \
    const fltSemantics &format = *kernel.result.format;                                                      \
    double x = format.decode(operands[0]), y = format.decode(operands[1]);                                   \
    results[0] = format.encodeResult(expression, operands[0], operands[1]);                                  \
    return true;                                                                                             \
  }
#define CAST(Class, name, kind, expression, ...)                                                             \
  KERNEL(Class) {                                                                                            \
    [[maybe_unused]] ScalarType from = kernel.firstOperand, to = kernel.result;                              \
    APInt a(from.width, operands[0]);                                                                        \
    return !kernel.meets(kHazards, operands) && storeResult(expression, results);                            \
  }
#include "minir/Dialect/Arith/IR/ArithOps.def"

// The irregular ops.

KERNEL(NegFOp) {
  results[0] = kernel.result.format->negate(operands[0]);
  return true;
}

KERNEL(TruncIOp) { return storeResult(APInt(kernel.result.width, operands[0]), results); }

KERNEL(ExtFOp) {
  results[0] = kernel.result.format->encode(kernel.firstOperand.format->decode(operands[0]));
  return true;
}

KERNEL(TruncFOp) {
  const fltSemantics &format = *kernel.result.format;
  double exact = kernel.firstOperand.format->decode(operands[0]);
  results[0] = format.encode(exact);
  auto mode = RoundingMode(kernel.mode);
  bool hasOnlyExponent = format.specials == fltSemantics::PowersOfTwo; // Its ties go outward anyway.
  if (mode == RoundingMode::to_nearest_even || !isfinite(exact) || format.decode(results[0]) == exact ||
      (hasOnlyExponent && (mode == RoundingMode::to_nearest_away || exact < format.decode(0))))
    return true;

  // The magnitude lies between two neighbours, whose codes are consecutive. The code after that of the
  // largest number is infinity, or else NaN.
  double size = fabs(exact);
  uint64_t nearest = format.encode(size);
  uint64_t inner = nearest - (nearest == format.infinity() || format.decode(nearest) > size),
           outer = inner + 1;
  bool goesOutward = mode == (exact > 0 ? RoundingMode::upward : RoundingMode::downward);
  if (mode == RoundingMode::to_nearest_away) {
    uint64_t above = outer == format.infinity() ? inner : outer;
    double spacing = format.decode(above) - format.decode(above - 1);
    goesOutward = size >= format.decode(inner) + spacing / 2;
  }
  uint64_t magnitude = goesOutward ? outer : inner;
  results[0] = exact < 0 ? format.negate(magnitude) : magnitude;
  return true;
}

KERNEL(CmpIOp) {
  unsigned width = kernel.firstOperand.width;
  results[0] =
      applyCmpPredicate(CmpIPredicate(kernel.mode), APInt(width, operands[0]), APInt(width, operands[1]));
  return true;
}

KERNEL(CmpFOp) {
  const fltSemantics &format = *kernel.firstOperand.format;
  results[0] = applyCmpPredicate(CmpFPredicate(kernel.mode), APFloat::fromBits(format, operands[0]),
                                 APFloat::fromBits(format, operands[1]));
  return true;
}

KERNEL(SelectOp) {
  results[0] = operands[0] ? operands[1] : operands[2];
  return true;
}

KERNEL(AddUIExtendedOp) {
  uint64_t sum = (operands[0] + operands[1]) & maskOfWidth(kernel.result.width);
  results[1] = sum < operands[0];
  results[0] = sum;
  return true;
}

static bool storeHalves(Int128 product, unsigned width, uint64_t *results) {
  results[0] = uint64_t(product) & maskOfWidth(width);
  results[1] = product.getBitsFrom(width) & maskOfWidth(width);
  return true;
}

KERNEL(MulSIExtendedOp) {
  unsigned width = kernel.result.width;
  return storeHalves(Int128(SignExtend64(operands[0], width)) * SignExtend64(operands[1], width), width,
                     results);
}

KERNEL(MulUIExtendedOp) {
  return storeHalves(Int128(operands[0]) * operands[1], kernel.result.width, results);
}

#undef KERNEL

} // namespace minir::arith
