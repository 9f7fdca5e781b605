// The ops of the LLVM dialect that compute on numbers, and on vectors of them.
//
// Most are rows of ScalarOps.def, and take their fields and syntax from one of the families below.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/LLVM/Attributes.h"

namespace minir::LLVM {

// Constraints.

struct AnyValue {
  static constexpr auto description = "a type that LLVM has";
  static bool classof(Type type) { return isCompatibleType(type); }
};
struct Integers {
  static constexpr auto description = "a signless integer, or a vector of them";
  static bool classof(Type type);
};
struct Floats {
  static constexpr auto description = "f16, bf16, f32 or f64, or a vector of them";
  static bool classof(Type type);
};
struct OneInteger {
  static constexpr auto description = "a signless integer";
  static bool classof(Type type) { return type.isSignlessInteger() && isCompatibleType(type); }
};

// Families.

#define MINIR_INTEGER_FIELDS(...)                                                                            \
  MINIR_FIELDS((Operand, Lhs, Integers), (Operand, Rhs, Integers),                                           \
               __VA_ARGS__ __VA_OPT__(, )(Result, Res, Integers))
#define MINIR_FASTMATH_FIELD (DefaultAttr, FastmathFlags, FastmathFlagsAttr, "fastmathFlags")

/// `%r = llvm.add %a, %b overflow<nsw> : i32`.
struct WrappingOp : OpFamily<WrappingOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_INTEGER_FIELDS((DefaultAttr, OverflowFlags, IntegerOverflowFlagsAttr, "overflowFlags"));
  static constexpr auto syntax =
      "$lhs `,` $rhs (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` type($res)";
};

/// `%r = llvm.sdiv exact %a, %b : i32`, where `exact` promises that there is no remainder. It may trap.
struct DivisionOp : OpFamily<DivisionOp, NoMemoryEffect, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_INTEGER_FIELDS((OptionalAttr, IsExact, UnitAttr, "isExact"));
  static constexpr auto syntax = "(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)";
};
struct RightShiftOp : OpFamily<RightShiftOp, Extends<DivisionOp>, Pure> {
  using OpFamily::OpFamily;
};

/// `%r = llvm.srem %a, %b : i32`. It may trap.
struct RemainderOp : OpFamily<RemainderOp, NoMemoryEffect, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_INTEGER_FIELDS();
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict `:` type($res)";
};
struct BitwiseOp : OpFamily<BitwiseOp, Extends<RemainderOp>, Pure> {
  using OpFamily::OpFamily;
};

/// `%r = llvm.or disjoint %a, %b : i32`, where `disjoint` promises that no bit is set in both.
struct DisjunctionOp : OpFamily<DisjunctionOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_INTEGER_FIELDS((OptionalAttr, IsDisjoint, UnitAttr, "isDisjoint"));
  static constexpr auto syntax = "(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)";
};

/// `%r = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<fast>} : f32`.
struct FloatBinaryOp : OpFamily<FloatBinaryOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, Floats), (Operand, Rhs, Floats), MINIR_FASTMATH_FIELD, (Result, Res, Floats));
  static constexpr auto syntax = RemainderOp::syntax;
};
struct FloatUnaryOp : OpFamily<FloatUnaryOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Arg, Floats), MINIR_FASTMATH_FIELD, (Result, Res, Floats));
  static constexpr auto syntax = "$arg attr-dict `:` type($res)";
};

/// `%r = llvm.sext %a : i8 to i32`.
struct CastOp : OpFamily<CastOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Arg, AnyValue), (Result, Res, AnyValue));
  static constexpr auto syntax = "$arg attr-dict `:` type($arg) `to` type($res)";
  LogicalResult verify();
};
/// `%r = llvm.zext nneg %a : i8 to i32`, where `nneg` promises that the first bit is clear.
struct UnsignedCastOp : OpFamily<UnsignedCastOp, Extends<CastOp>> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Arg, Integers), (OptionalAttr, NonNeg, UnitAttr, "nonNeg"), (Result, Res, AnyValue));
  static constexpr auto syntax = "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)";
};
/// `%r = llvm.trunc %a overflow<nuw> : i32 to i8`.
struct NarrowingOp : OpFamily<NarrowingOp, Extends<CastOp>> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Arg, Integers),
               (DefaultAttr, OverflowFlags, IntegerOverflowFlagsAttr, "overflowFlags"),
               (Result, Res, Integers));
  static constexpr auto syntax =
      "$arg (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` type($arg) `to` type($res)";
};

/// `i1`, or a vector of them if `type` is a vector.
Type getConditionType(Type type);

/// `%r = llvm.icmp "slt" %a, %b : i32`. It also compares pointers.
struct IntComparisonOp : OpFamily<IntComparisonOp, Pure, SameTypeOperands> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Attr, Predicate, ICmpPredicateAttr), (Operand, Lhs, AnyValue), (Operand, Rhs, AnyValue),
               (Result, Res, Integers));
  static Type inferResultType(Adaptor adaptor) { return getConditionType(adaptor.getLhs().getType()); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// `%r = llvm.fcmp "olt" %a, %b : f32`.
struct FloatComparisonOp : OpFamily<FloatComparisonOp, Pure, SameTypeOperands> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Attr, Predicate, FCmpPredicateAttr), (Operand, Lhs, Floats), (Operand, Rhs, Floats),
               MINIR_FASTMATH_FIELD, (Result, Res, Integers));
  static Type inferResultType(Adaptor adaptor) { return getConditionType(adaptor.getLhs().getType()); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
};

/// `%r = llvm.select %c, %a, %b : i1, f32`.
struct ChoiceOp : OpFamily<ChoiceOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Condition, Integers), (Operand, TrueValue, AnyValue),
               (Operand, FalseValue, AnyValue), MINIR_FASTMATH_FIELD, (Result, Res, AnyValue));
  static Type inferResultType(Adaptor adaptor) { return adaptor.getTrueValue().getType(); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// `%r = llvm.intr.smax(%a, %b) : (i32, i32) -> i32`.
struct IntIntrinsicOp : OpFamily<IntIntrinsicOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operands, Args, Integers), (Result, Res, Integers));
  static constexpr auto syntax = "`(` $args `)` attr-dict `:` functional-type($args, results)";
};
struct FloatIntrinsicOp : OpFamily<FloatIntrinsicOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operands, Args, Floats), MINIR_FASTMATH_FIELD, (Result, Res, Floats));
  static constexpr auto syntax = IntIntrinsicOp::syntax;
};

LogicalResult verifyNumOperands(Operation *op, unsigned count);

/// Those of a family that have `Count` operands.
template <class Family, unsigned Count>
struct WithOperands : OpFamily<WithOperands<Family, Count>, Extends<Family>> {
  using WithOperands::OpFamily::OpFamily;
  LogicalResult verify() { return verifyNumOperands(*this, Count); }
};
template <unsigned Count> using IntIntrinsicOf = WithOperands<IntIntrinsicOp, Count>;
template <unsigned Count> using FloatIntrinsicOf = WithOperands<FloatIntrinsicOp, Count>;

/// A flag that is off unless it is given.
struct OffByDefault : BoolAttr {
  using BoolAttr::BoolAttr;
  static Attribute getDefault(MLIRContext *context) { return get(context, false); }
};

// From here on, an op without a syntax has only the generic form, as in MLIR.
struct MagnitudeOp : OpFamily<MagnitudeOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, In, Integers), (DefaultAttr, IsIntMinPoison, OffByDefault), (Result, Res, Integers));
};
struct CountZerosOp : OpFamily<CountZerosOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, In, Integers), (DefaultAttr, IsZeroPoison, OffByDefault), (Result, Res, Integers));
};

// The ops.

#define LLVM_TWIN(Class, name, Family, twin)                                                                 \
  struct Class : Op<Class, name, Extends<Family>> {                                                          \
    using Op::Op;                                                                                            \
  };
#include "minir/LLVM/ScalarOps.def"

struct PtrToIntOp : Op<PtrToIntOp, "llvm.ptrtoint", Extends<CastOp>> {
  using Op::Op;
};
struct IntToPtrOp : Op<IntToPtrOp, "llvm.inttoptr", Extends<CastOp>> {
  using Op::Op;
};

/// An llvm.fptrunc that may take the processor to be in this rounding mode. It does not set the mode.
struct ConstrainedFPTruncIntr
    : Op<ConstrainedFPTruncIntr, "llvm.intr.experimental.constrained.fptrunc", Extends<CastOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Arg, Floats), (Attr, Roundingmode, IntEnumAttr<RoundingMode>),
               (Attr, FpExceptionBehavior, IntEnumAttr<FPExceptionBehavior>, "fpExceptionBehavior"),
               (Result, Res, Floats));
  static constexpr auto syntax =
      "$arg $roundingmode $fpExceptionBehavior attr-dict `:` type($arg) `to` type($res)";
};

/// `%r = llvm.intr.powi(%x, %n) : (f32, i32) -> f32`.
struct PowIOp : Op<PowIOp, "llvm.intr.powi", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Val, Floats), (Operand, Power, OneInteger), MINIR_FASTMATH_FIELD,
               (Result, Res, Floats));
  static constexpr auto syntax = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getVal().getType(); }
};

/// Whether a float is in one of the classes that `bit` lists. From the lowest bit on they are: a signalling
/// and a quiet NaN, and from -infinity over the normal and subnormal numbers and the zeros up to +infinity.
struct IsFPClass : Op<IsFPClass, "llvm.intr.is.fpclass", Pure> {
  using Op::Op;
  static constexpr int kNaN = 0x3, kInfinite = 0x204, kNormal = 0x108, kFinite = 0x1f8, kAll = 0x3ff;
  MINIR_FIELDS((Operand, In, Floats), (Attr, Bit, Int32Attr), (Result, Res, Integers));
  static Type inferResultType(Adaptor adaptor) { return getConditionType(adaptor.getIn().getType()); }
};

/// A struct of the sum and the carry.
struct UAddWithOverflowOp : Op<UAddWithOverflowOp, "llvm.intr.uadd.with.overflow", Pure, SameTypeOperands> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, Integers), (Operand, Rhs, Integers), (Result, Res, AnyValue));
  static Type inferResultType(Adaptor adaptor);
};

#undef MINIR_INTEGER_FIELDS

} // namespace minir::LLVM
