// The math dialect's registration, and the kernel and fold of each row of MathOps.def.
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Transforms/InliningUtils.h"

#include <math.h>

namespace minir::math {

MathDialect::MathDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<MathDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect>();
#define FLOAT_OP(Class, ...) addOperations<Class>();
#define BITS_OP(Class, ...) addOperations<Class>();
#include "minir/Dialect/Math/IR/MathOps.def"
}

Operation *MathDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

// Helpers for the table's expressions.

static APFloat asFloat(ScalarType type, APInt bits) { return {*type.format, bits}; }
static APInt signOf(APInt bits) { return bits & APInt::getSignedMinValue(bits.getBitWidth()); }

/// A negative exponent gives the reciprocal, rounded toward zero.
static APInt integerPower(APInt base, APInt exponent) {
  if (exponent.isNegative() && !base.abs().isOne())
    return APInt::getZero(base.getBitWidth());
  APInt result(base.getBitWidth(), 1);
  for (; !exponent.isZero(); exponent = exponent.lshr(1), base *= base)
    if (exponent[0])
      result *= base;
  return result;
}

/// By repeated squaring, with a rounding at each step, as compiled code does it.
static APInt floatPower(ScalarType type, APInt bits, APInt exponent) {
  const fltSemantics &working = type.width == 64 ? APFloat::IEEEdouble() : APFloat::IEEEsingle();
  APFloat one = APFloat::getOne(working), result = one;
  APFloat base = APFloat::fromDouble(working, asFloat(type, bits).convertToDouble());
  for (APInt rest = exponent.abs(); !rest.isZero(); rest = rest.lshr(1), base = base * base)
    if (rest[0])
      result = result * base;
  return {type.width, type.format->encode((exponent.isNegative() ? one / result : result).convertToDouble())};
}

/// For a type narrower than f32 the caller rounds again. So an inexact sum is rounded *to odd* here: its last
/// bit then tells that rounding on which side of a tie the true sum lies.
static double multiplyAdd(double x, double y, double z, unsigned width) {
  if (width >= 32)
    return width == 64 ? fma(x, y, z) : fmaf(float(x), float(y), float(z));
  double product = x * y, sum = product + z; // The product is exact.
  double error = fabs(product) > fabs(z) ? z - (sum - product) : product - (sum - z);
  bool isEven = std::bit_cast<uint64_t>(sum) % 2 == 0;
  return isfinite(sum) && error != 0 && isEven ? nextafter(sum, error * INFINITY) : sum;
}

// The table.

static bool storeBits(APInt bits, uint64_t *results) {
  results[0] = bits.getZExtValue();
  return true;
}
static bool storeBits(unsigned number, uint64_t *results) { return storeBits(APInt(32, number), results); }

/// Calls the double form of a function for f64, and the float form for the other types.
template <size_t NumOperands, class Fn>
static bool evaluateFloats(const fltSemantics &format, const uint64_t *operands, uint64_t *results, Fn fn) {
  double x = format.decode(operands[0]);
  double y = NumOperands > 1 ? format.decode(operands[1]) : 0,
         z = NumOperands > 2 ? format.decode(operands[2]) : 0;
  double result = format.width == 64 ? fn(x, y, z) : fn(float(x), float(y), float(z));
  results[0] = format.encodeResult(result, operands[0], operands[NumOperands - 1]);
  return true;
}

template <class Family> constexpr size_t kNumOperandsOf = 1;
template <> constexpr size_t kNumOperandsOf<FloatBinaryOp> = 2;
template <> constexpr size_t kNumOperandsOf<IntBinaryOp> = 2;
template <> constexpr size_t kNumOperandsOf<FloatIntBinaryOp> = 2;
template <> constexpr size_t kNumOperandsOf<FloatTernaryOp> = 3;

enum class Folds { None, F32OrF64InDomain, F32OrF64, All };

static bool containsNaN(Attribute constant) {
  auto elements = dyn_cast<DenseElementsAttr>(constant);
  if (!elements || elements.isSplat())
    return matchPattern(constant, m_NaNFloat());
  for (APFloat element : elements.getValues<APFloat>())
    if (element.isNaN())
      return true;
  return false;
}

static Attribute foldMathOp(Operation *op, ArrayRef<Attribute> operands, Folds folds) {
  if (!operands[0] || folds == Folds::None)
    return {};
  if (folds != Folds::All && !isa<Float32Type, Float64Type>(getElementTypeOrSelf(op->getResult(0).getType())))
    return {};
  Attribute result = foldWithScalarKernel(op, operands);
  return result && folds == Folds::F32OrF64InDomain && containsNaN(result) ? Attribute() : result;
}

#define FOLD(Class, folds)                                                                                   \
  OpFoldResult Class::fold(FoldAdaptor adaptor) {                                                            \
    return foldMathOp(*this, adaptor.getOperands(), Folds::folds);                                           \
  }
#define FLOAT_OP(Class, name, Family, expression, folds)                                                     \
  FOLD(Class, folds)                                                                                         \
  bool Class::evaluate(const ScalarKernel &kernel, const uint64_t *operands, uint64_t *results) {            \
    auto compute = [&](auto x, [[maybe_unused]] auto y, [[maybe_unused]] auto z) { return expression; };     \
    return evaluateFloats<kNumOperandsOf<Family>>(*kernel.result.format, operands, results, compute);        \
  }
#define BITS_OP(Class, name, Family, expression, folds, hazards)                                             \
  FOLD(Class, folds)                                                                                         \
  bool Class::evaluate(const ScalarKernel &kernel, const uint64_t *operands, uint64_t *results) {            \
    ScalarType type = kernel.firstOperand;                                                                   \
    [[maybe_unused]] APInt a(type.width, operands[0]),                                                       \
        b(kernel.lastOperand.width, operands[kNumOperandsOf<Family> - 1]);                                   \
    return !kernel.meets(kHazards, operands) && storeBits(expression, results);                              \
  }
#include "minir/Dialect/Math/IR/MathOps.def"
#undef FOLD

} // namespace minir::math
