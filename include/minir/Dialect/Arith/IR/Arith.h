// The arith dialect: constants, arithmetic, comparisons and casts, on numbers and elementwise on tensors and
// vectors.
//
// Integers are signless: it is the op that reads them as signed or unsigned. Most ops are rows of
// ArithOps.def, and take their fields and syntax from one of the families below. What each computes is its
// ScalarKernel.
#pragma once

#include "minir/Dialect/Arith/IR/ArithEnums.h"
#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/IR/Builders.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace minir::arith {

struct ArithDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "arith"; }
  explicit ArithDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
  void getCanonicalizationPatterns(RewritePatternSet &patterns) const override;
};

// Constraints.

struct SignlessIntegerLike {
  static constexpr auto description = "a signless integer or index, or a tensor or vector of them";
  static bool classof(Type type);
};
struct FloatLike {
  static constexpr auto description = "a float, or a tensor or vector of floats";
  static bool classof(Type type);
};
struct BoolLike {
  static constexpr auto description = "i1, or a tensor or vector of i1";
  static bool classof(Type type);
};

/// `i1`, in the shape of `type` if it has one.
Type getI1SameShape(Type type);

// Constants.

/// `%c1 = arith.constant 1 : index`.
struct ConstantOp : Op<ConstantOp, "arith.constant", ConstantLike, Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, TypedAttr), (Result, Result, Type));
  static constexpr auto syntax = "attr-dict $value";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getValue().getType(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor) { return adaptor.getValue(); }
  void getAsmResultNames(OpAsmSetValueNameFn setName);

  static bool isBuildableWith(Attribute value, Type type);
  /// Null if the op is not buildable with these.
  static ConstantOp materialize(OpBuilder &builder, Attribute value, Type type, Location loc);
};

/// A view of the arith.constant ops whose type is a `T`, with builders of its own.
template <class Self, class T> struct ConstantOf : ConstantOp {
  using ConstantOp::ConstantOp;
  static bool classof(Operation *op) { return ConstantOp::classof(op) && isa<T>(op->getResult(0).getType()); }
  template <class... Args> static Self create(OpBuilder &builder, Location loc, Args &&...args) {
    return builder.create<Self>(loc, std::forward<Args>(args)...);
  }
};

struct ConstantIndexOp : ConstantOf<ConstantIndexOp, IndexType> {
  using ConstantOf::ConstantOf;
  static void build(OpBuilder &builder, OperationState &state, int64_t value);
  int64_t value() const { return cast<IntegerAttr>(getValue()).getInt(); }
};

struct ConstantIntOp : ConstantOf<ConstantIntOp, IntegerType> {
  using ConstantOf::ConstantOf;
  static void build(OpBuilder &builder, OperationState &state, int64_t value, unsigned width);
  static void build(OpBuilder &builder, OperationState &state, Type type, int64_t value);
  static void build(OpBuilder &builder, OperationState &state, Type type, const APInt &value);
  int64_t value() const { return cast<IntegerAttr>(getValue()).getInt(); }
};

struct ConstantFloatOp : ConstantOf<ConstantFloatOp, FloatType> {
  using ConstantOf::ConstantOf;
  static void build(OpBuilder &builder, OperationState &state, FloatType type, const APFloat &value);
  APFloat value() const { return cast<FloatAttr>(getValue()).getValue(); }
};

// Families.

/// `%r = arith.andi %a, %b : i32`.
struct IntBinaryOp : OpFamily<IntBinaryOp, Pure, Elementwise, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, SignlessIntegerLike), (Operand, Rhs, SignlessIntegerLike),
               (Result, Result, SignlessIntegerLike));
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict `:` type($result)";
};

/// `%r = arith.addi %a, %b overflow<nsw> : i32`.
struct WrappingOp : OpFamily<WrappingOp, Pure, Elementwise, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, SignlessIntegerLike), (Operand, Rhs, SignlessIntegerLike),
               (DefaultAttr, OverflowFlags, IntegerOverflowFlagsAttr, "overflowFlags"),
               (Result, Result, SignlessIntegerLike));
  static constexpr auto syntax = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)";
  bool hasNoSignedWrap() const { return bitEnumContainsAll(getOverflowFlags(), IntegerOverflowFlags::nsw); }
  bool hasNoUnsignedWrap() const { return bitEnumContainsAll(getOverflowFlags(), IntegerOverflowFlags::nuw); }
};

/// `%r = arith.divsi %a, %b : i32`. It may trap, so it runs early only if its divisor is a harmless constant.
struct DivisionOp : OpFamily<DivisionOp, NoMemoryEffect, ConditionallySpeculatable, Elementwise,
                             SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, SignlessIntegerLike), (Operand, Rhs, SignlessIntegerLike),
               (Result, Result, SignlessIntegerLike));
  static constexpr auto syntax = IntBinaryOp::syntax;
  Speculation::Speculatability getSpeculatability();
};

/// `%r = arith.negf %a fastmath<nnan> : f32`.
struct FloatUnaryOp
    : OpFamily<FloatUnaryOp, Pure, Elementwise, SameOperandsAndResultType, FoldsOnlyConstants> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Operand, FloatLike), (DefaultAttr, Fastmath, FastMathFlagsAttr),
               (Result, Result, FloatLike));
  static constexpr auto syntax = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
};

/// `%r = arith.addf %a, %b fastmath<fast> : f32`.
struct FloatBinaryOp
    : OpFamily<FloatBinaryOp, Pure, Elementwise, SameOperandsAndResultType, FoldsOnlyConstants> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, FloatLike), (Operand, Rhs, FloatLike),
               (DefaultAttr, Fastmath, FastMathFlagsAttr), (Result, Result, FloatLike));
  static constexpr auto syntax = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
};

/// `%r = arith.extsi %a : i8 to i32`.
struct CastOp : OpFamily<CastOp, Pure, Elementwise, SameOperandsAndResultShape> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, In, Type), (Result, Out, Type));
  static constexpr auto syntax = "$in attr-dict `:` type($in) `to` type($out)";
};

enum class CastKind {
  WidenInteger,
  NarrowInteger,
  WidenFloat,
  NarrowFloat,
  IntegerToFloat,
  FloatToInteger,
  Index,
  SameWidth
};
LogicalResult verifyCast(Operation *op, CastKind kind);

/// The trait that says between which types a CastOp converts.
template <CastKind Kind> struct Casts {
  static LogicalResult verifyTrait(Operation *op) { return verifyCast(op, Kind); }
};

/// `%low, %high = arith.mulsi_extended %a, %b : i32`: both halves of the double-width product.
struct ExtendedMulOp : OpFamily<ExtendedMulOp, Pure, IsCommutative, Elementwise, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, SignlessIntegerLike), (Operand, Rhs, SignlessIntegerLike),
               (NthResult, Low, SignlessIntegerLike), (NthResult, High, SignlessIntegerLike));
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  static void build(OpBuilder &builder, OperationState &state, Value lhs, Value rhs);
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  void getAsmResultNames(OpAsmSetValueNameFn setName);
};

// The regular ops.

#define MINIR_HAZARDOUS_OP(Class, name, hazards, ...)                                                        \
  struct Class : Op<Class, name, HasScalarKernel, __VA_ARGS__> {                                             \
    using Op::Op;                                                                                            \
    static constexpr unsigned kHazards = hazard::hazards;                                                    \
    static ScalarKernel::Evaluate evaluate;                                                                  \
    OpFoldResult fold(FoldAdaptor adaptor);                                                                  \
  };
#define MINIR_SCALAR_OP(Class, name, ...) MINIR_HAZARDOUS_OP(Class, name, None, __VA_ARGS__)
#define INT_BINARY(Class, name, Family, expression, hazards, identities, ...)                                \
  MINIR_HAZARDOUS_OP(Class, name, hazards, Extends<Family> __VA_OPT__(, ) __VA_ARGS__)
#define FLOAT_BINARY(Class, name, expression, neutral, ...)                                                  \
  MINIR_SCALAR_OP(Class, name, Extends<FloatBinaryOp> __VA_OPT__(, ) __VA_ARGS__)
#define CAST(Class, name, kind, expression, hazards, ...)                                                    \
  MINIR_HAZARDOUS_OP(Class, name, hazards, Extends<CastOp>, Casts<CastKind::kind>)
#include "minir/Dialect/Arith/IR/ArithOps.def"

MINIR_SCALAR_OP(NegFOp, "arith.negf", Extends<FloatUnaryOp>, IsInvolution)

// The irregular ones.

/// `%r = arith.trunci %a overflow<nuw> : i32 to i8`.
struct TruncIOp
    : Op<TruncIOp, "arith.trunci", HasScalarKernel, Extends<CastOp>, Casts<CastKind::NarrowInteger>> {
  using Op::Op;
  MINIR_FIELDS((Operand, In, Type), (DefaultAttr, OverflowFlags, IntegerOverflowFlagsAttr, "overflowFlags"),
               (Result, Out, Type));
  static constexpr auto syntax =
      "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)";
  static constexpr unsigned kHazards = hazard::LostBits;
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%r = arith.extf %a : f16 to f32`.
struct ExtFOp : Op<ExtFOp, "arith.extf", HasScalarKernel, Extends<CastOp>, Casts<CastKind::WidenFloat>> {
  using Op::Op;
  MINIR_FIELDS((Operand, In, Type), (OptionalAttr, Fastmath, FastMathFlagsAttr), (Result, Out, Type));
  static constexpr auto syntax = "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)";
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%r = arith.truncf %a toward_zero : f32 to f16`.
struct TruncFOp
    : Op<TruncFOp, "arith.truncf", HasScalarKernel, Extends<CastOp>, Casts<CastKind::NarrowFloat>> {
  using Op::Op;
  MINIR_FIELDS((Operand, In, Type), (OptionalAttr, Roundingmode, RoundingModeAttr),
               (OptionalAttr, Fastmath, FastMathFlagsAttr), (Result, Out, Type));
  static constexpr auto syntax =
      "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)";
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%r = arith.cmpi slt, %a, %b : i32`.
struct CmpIOp : Op<CmpIOp, "arith.cmpi", HasScalarKernel, Pure, Elementwise, SameTypeOperands> {
  using Op::Op;
  MINIR_FIELDS((Attr, Predicate, CmpIPredicateAttr), (Operand, Lhs, SignlessIntegerLike),
               (Operand, Rhs, SignlessIntegerLike), (Result, Result, BoolLike));
  static constexpr auto syntax = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
  static Type inferResultType(Adaptor adaptor) { return getI1SameShape(adaptor.getLhs().getType()); }
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%r = arith.cmpf olt, %a, %b : f32`.
struct CmpFOp : Op<CmpFOp, "arith.cmpf", HasScalarKernel, Pure, Elementwise, SameTypeOperands> {
  using Op::Op;
  MINIR_FIELDS((Attr, Predicate, CmpFPredicateAttr), (Operand, Lhs, FloatLike), (Operand, Rhs, FloatLike),
               (DefaultAttr, Fastmath, FastMathFlagsAttr), (Result, Result, BoolLike));
  static constexpr auto syntax =
      "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)";
  static Type inferResultType(Adaptor adaptor) { return getI1SameShape(adaptor.getLhs().getType()); }
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%r = arith.select %c, %a, %b : f32`. An `i1` chooses between values of any type; a shaped condition
/// chooses element by element.
struct SelectOp : Op<SelectOp, "arith.select", HasScalarKernel, Pure, Elementwise> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, BoolLike), (Operand, TrueValue, Type), (Operand, FalseValue, Type),
               (Result, Result, Type));
  static Type inferResultType(Adaptor adaptor) { return adaptor.getTrueValue().getType(); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  static ScalarKernel::Evaluate evaluate;
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%sum, %overflow = arith.addui_extended %a, %b : i32, i1`.
struct AddUIExtendedOp : Op<AddUIExtendedOp, "arith.addui_extended", HasScalarKernel, Pure, IsCommutative,
                            Elementwise, SameTypeOperands> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, SignlessIntegerLike), (Operand, Rhs, SignlessIntegerLike),
               (NthResult, Sum, SignlessIntegerLike), (NthResult, Overflow, BoolLike));
  static void build(OpBuilder &builder, OperationState &state, Value lhs, Value rhs);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  static ScalarKernel::Evaluate evaluate;
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  void getAsmResultNames(OpAsmSetValueNameFn setName);
};

struct MulSIExtendedOp
    : Op<MulSIExtendedOp, "arith.mulsi_extended", HasScalarKernel, Extends<ExtendedMulOp>> {
  using Op::Op;
  static ScalarKernel::Evaluate evaluate;
};

struct MulUIExtendedOp
    : Op<MulUIExtendedOp, "arith.mului_extended", HasScalarKernel, Extends<ExtendedMulOp>> {
  using Op::Op;
  static ScalarKernel::Evaluate evaluate;
};

} // namespace minir::arith
