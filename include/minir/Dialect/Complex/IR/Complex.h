// Of the complex dialect, minir has the ops that put a number together, take it apart and conjugate it.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::complex {

struct ComplexDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "complex"; }
  explicit ComplexDialect(MLIRContext *context);
};

/// `%z = complex.create %re, %im : complex<f32>`.
struct CreateOp : Op<CreateOp, "complex.create", Pure, SameTypeOperands> {
  using Op::Op;
  MINIR_FIELDS((Operand, Real, FloatType), (Operand, Imaginary, FloatType), (Result, Complex, ComplexType));
  static Type inferResultType(Adaptor adaptor) { return ComplexType::get(adaptor.getReal().getType()); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
};

/// `%x = complex.re %z : complex<f32>`.
struct PartOp : OpFamily<PartOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Complex, ComplexType), (Result, Part, FloatType));
  static constexpr auto syntax = "$complex attr-dict `:` type($complex)";
  static Type inferResultType(Adaptor adaptor) {
    return cast<ComplexType>(adaptor.getComplex().getType()).getElementType();
  }
  /// 0 for the real part, and 1 for the imaginary one.
  unsigned getPosition() const;
  OpFoldResult fold(FoldAdaptor adaptor);
};
struct ReOp : Op<ReOp, "complex.re", Extends<PartOp>> {
  using Op::Op;
};
struct ImOp : Op<ImOp, "complex.im", Extends<PartOp>> {
  using Op::Op;
};

/// `%w = complex.conj %z : complex<f32>`.
struct ConjOp : Op<ConjOp, "complex.conj", Pure, SameOperandsAndResultType, IsInvolution> {
  using Op::Op;
  MINIR_FIELDS((Operand, Complex, ComplexType), (DefaultAttr, Fastmath, arith::FastMathFlagsAttr),
               (Result, Result, ComplexType));
  static constexpr auto syntax = "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)";
};

} // namespace minir::complex
