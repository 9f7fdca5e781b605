// The math dialect: the functions of a maths library, on numbers and elementwise on tensors and vectors.
//
// Every op is a row of MathOps.def, and takes its fields and syntax from a family: one of arith's, or one
// below.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::math {

struct MathDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "math"; }
  explicit MathDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

using arith::FastMathFlagsAttr, arith::FloatLike, arith::SignlessIntegerLike;
using arith::FloatBinaryOp, arith::FloatUnaryOp, arith::IntBinaryOp;

/// `%r = math.absi %a : i32`.
struct IntUnaryOp : OpFamily<IntUnaryOp, Pure, Elementwise, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Operand, SignlessIntegerLike), (Result, Result, SignlessIntegerLike));
  static constexpr auto syntax = "$operand attr-dict `:` type($result)";
};

/// `%r = math.fma %a, %b, %c : f32`.
struct FloatTernaryOp : OpFamily<FloatTernaryOp, Pure, Elementwise, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, A, FloatLike), (Operand, B, FloatLike), (Operand, C, FloatLike),
               (DefaultAttr, Fastmath, FastMathFlagsAttr), (Result, Result, FloatLike));
  static constexpr auto syntax = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
};

/// `%r = math.fpowi %a, %n : f32, i32`.
struct FloatIntBinaryOp : OpFamily<FloatIntBinaryOp, Pure, Elementwise, SameOperandsAndResultShape> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, FloatLike), (Operand, Rhs, SignlessIntegerLike),
               (DefaultAttr, Fastmath, FastMathFlagsAttr), (Result, Result, FloatLike));
  static constexpr auto syntax =
      "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getLhs().getType(); }
};

/// `%r = math.isnan %a : f32`, which gives an `i1`.
struct ClassifyOp : OpFamily<ClassifyOp, Pure, Elementwise> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Operand, FloatLike), (DefaultAttr, Fastmath, FastMathFlagsAttr),
               (Result, Result, arith::BoolLike));
  static constexpr auto syntax = "$operand attr-dict `:` type($operand)";
  static Type inferResultType(Adaptor adaptor) {
    return arith::getI1SameShape(adaptor.getOperand().getType());
  }
};

#define FLOAT_OP(Class, name, Family, ...) MINIR_SCALAR_OP(Class, name, Extends<Family>)
#define BITS_OP(Class, name, Family, expression, folds, hazards)                                             \
  MINIR_HAZARDOUS_OP(Class, name, hazards, Extends<Family>)
#include "minir/Dialect/Math/IR/MathOps.def"

} // namespace minir::math
