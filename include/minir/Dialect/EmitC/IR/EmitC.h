// The emitc dialect: C's expressions as ops. Each means what it means in C, so types carry the signedness:
// `i32` is int32_t and `ui32` is uint32_t. The plain operators are rows of EmitCOps.def.
#pragma once

#include "minir/IR/Builders.h"

namespace minir::emitc {

struct EmitCDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "emitc"; }
  explicit EmitCDialect(MLIRContext *context);
  Type parseType(AsmParser &parser) const override;
  void printType(Type type, AsmPrinter &printer) const override;
  Attribute parseAttribute(AsmParser &parser, Type type) const override;
  void printAttribute(Attribute attr, AsmPrinter &printer) const override;
};

// Types and attributes.

struct SizeTType : TypeBase<SizeTType> {
  using Base::Base;
  static constexpr StringRef name = "emitc.size_t";
};
struct SignedSizeTType : TypeBase<SignedSizeTType> {
  using Base::Base;
  static constexpr StringRef name = "emitc.ssize_t";
};
struct PtrDiffTType : TypeBase<PtrDiffTType> {
  using Base::Base;
  static constexpr StringRef name = "emitc.ptrdiff_t";
};
/// `!emitc.opaque<"FILE">`: a type by its name in C.
struct OpaqueType : TypeBase<OpaqueType, StringRef> {
  using Base::Base;
  static constexpr StringRef name = "emitc.opaque";
  StringRef getValue() const { return getParam<0>(); }
};
/// `!emitc.ptr<f32>`.
struct PointerType : TypeBase<PointerType, Type> {
  using Base::Base;
  using Base::get;
  static constexpr StringRef name = "emitc.ptr";
  static PointerType get(Type pointee) { return get(pointee.getContext(), pointee); }
  Type getPointee() const { return getParam<0>(); }
};
/// `#emitc.opaque<"NULL">`: a value by its text in C.
struct OpaqueAttr : AttrBase<OpaqueAttr, StringRef> {
  using Base::Base;
  static constexpr StringRef name = "emitc.opaque";
  StringRef getValue() const { return getParam<0>(); }
};

enum class CmpPredicate { eq, ne, lt, le, gt, ge, three_way };
const EnumInfo &getEnumInfo(CmpPredicate);
using CmpPredicateAttr = IntEnumAttr<CmpPredicate>;

inline bool isPointerWideType(Type type) { return isa<SizeTType, SignedSizeTType, PtrDiffTType>(type); }
/// An integer of 1, 8, 16, 32 or 64 bits.
bool isSupportedIntegerType(Type type);
inline bool isSupportedFloatType(Type type) { return type.isFloat(); }
bool isSupportedEmitCType(Type type);

struct AnyCType {
  static constexpr auto description = "a type that C has";
  static bool classof(Type type) { return isSupportedEmitCType(type); }
};
struct IntegerCType {
  static constexpr auto description = "an integer type that C has";
  static bool classof(Type type) {
    return isSupportedIntegerType(type) || isPointerWideType(type) || isa<IndexType, OpaqueType>(type);
  }
};
struct NumberCType {
  static constexpr auto description = "a number type that C has";
  static bool classof(Type type) { return IntegerCType::classof(type) || isSupportedFloatType(type); }
};

// Operators.

/// The trait of the ops that may be part of an emitc.expression.
struct CExpression {};

LogicalResult verifyOperandTypes(Operation *op, bool (*accepts)(Type), StringRef description);
template <class Constraint> struct Takes {
  static LogicalResult verifyTrait(Operation *op) {
    return verifyOperandTypes(op, Constraint::classof, Constraint::description);
  }
};

/// `%r = emitc.add %a, %b : (i32, i32) -> i32`.
struct BinaryOp : OpFamily<BinaryOp, CExpression> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, Type), (Operand, Rhs, Type), (Result, Result, AnyCType));
  static constexpr auto syntax = "operands attr-dict `:` functional-type(operands, results)";
};
struct UnaryOp : OpFamily<UnaryOp, CExpression> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Operand, Type), (Result, Result, AnyCType));
  static constexpr auto syntax = BinaryOp::syntax;
};
/// `%r = emitc.logical_and %a, %b : i32, i1`.
struct LogicalBinaryOp : OpFamily<LogicalBinaryOp, CExpression> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, Type), (Operand, Rhs, Type), (Result, Result, I1));
  static constexpr auto syntax = "operands attr-dict `:` type(operands)";
};
struct LogicalUnaryOp : OpFamily<LogicalUnaryOp, CExpression> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Operand, Type), (Result, Result, I1));
  static constexpr auto syntax = LogicalBinaryOp::syntax;
};

#define EMITC_OPERATOR(Class, name, Family, spelling, Operands)                                              \
  struct Class : Op<Class, name, Extends<Family>, Takes<Operands>> {                                         \
    using Op::Op;                                                                                            \
  };
#include "minir/Dialect/EmitC/IR/EmitCOps.def"

/// `%r = emitc.cmp lt, %a, %b : (i32, i32) -> i1`.
struct CmpOp : Op<CmpOp, "emitc.cmp", CExpression> {
  using Op::Op;
  MINIR_FIELDS((Attr, Predicate, CmpPredicateAttr), (Operand, Lhs, AnyCType), (Operand, Rhs, AnyCType),
               (Result, Result, AnyCType));
  static constexpr auto syntax = "$predicate `,` operands attr-dict `:` functional-type(operands, results)";
};

/// `%r = emitc.cast %a : i32 to ui32`.
struct CastOp : Op<CastOp, "emitc.cast", CExpression> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, AnyCType), (Result, Dest, AnyCType));
  static constexpr auto syntax = "$source attr-dict `:` type($source) `to` type($dest)";
  LogicalResult verify();
};

/// `%r = emitc.conditional %c, %a, %b : i32` is `c ? a : b`.
struct ConditionalOp : Op<ConditionalOp, "emitc.conditional", CExpression> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, I1), (Operand, TrueValue, AnyCType), (Operand, FalseValue, AnyCType),
               (Result, Result, AnyCType));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// `%r = emitc.call_opaque "sqrtf"(%x) : (f32) -> f32`. If there are `args`, they are what is passed: an
/// index stands for that operand.
struct CallOpaqueOp : Op<CallOpaqueOp, "emitc.call_opaque", CExpression> {
  using Op::Op;
  MINIR_FIELDS((Attr, Callee, StringAttr), (OptionalAttr, Args, ArrayAttr),
               (OptionalAttr, TemplateArgs, ArrayAttr), (Operands, Inputs, AnyCType),
               (Results, Outputs, AnyCType));
  static constexpr auto syntax = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
  LogicalResult verify();
};

// The rest.

/// `%c = "emitc.constant"() <{value = 1 : i32}> : () -> i32`.
struct ConstantOp : Op<ConstantOp, "emitc.constant", ConstantLike> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, Attribute), (Result, Result, AnyCType));
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor) { return adaptor.getValue(); }
};

/// `%c = emitc.literal "M_PI" : f64`: text that is printed wherever the value is used.
struct LiteralOp : Op<LiteralOp, "emitc.literal", Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, StringAttr), (Result, Result, Type));
  static constexpr auto syntax = "$value attr-dict `:` type($result)";
};

/// `%r = emitc.formula "$0 * $1 + 1"(%a, %b) : (f32, f32) -> f32`: a C expression, in which `$n` is an
/// operand. Without a result, it is a statement or a declaration. MLIR has no such op: it spells C by many
/// smaller ones.
struct FormulaOp : Op<FormulaOp, "emitc.formula"> {
  using Op::Op;
  MINIR_FIELDS((Attr, Text, StringAttr), (OptionalAttr, Restrict, UnitAttr), (Operands, Inputs, Type),
               (Results, Outputs, Type));
  static constexpr auto syntax = "$text `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
  /// `type` may be null.
  static void build(OpBuilder &builder, OperationState &state, Type type, StringRef text, ValueRange inputs);
  LogicalResult verify();
  /// Calls `visit` on each stretch of plain text, with the number of the operand after it, if there is one.
  static void forEachPart(StringRef text, function_ref<void(StringRef, std::optional<size_t>)> visit);
};

/// Its body becomes one C expression, so a conditional in it evaluates only the side that it chooses.
struct ExpressionOp : Op<ExpressionOp, "emitc.expression", SingleBlock, NoRegionArguments> {
  using Op::Op;
  MINIR_FIELDS((OptionalAttr, DoNotInline, UnitAttr), (Result, Result, AnyCType), (Region, Region, void));
  static constexpr auto syntax = "attr-dict (`noinline` $do_not_inline^)? `:` type($result) $region";
  static StringRef getDefaultDialect() { return "emitc"; }
  LogicalResult verifyRegions();
};

struct YieldOp : Op<YieldOp, "emitc.yield", Pure, IsTerminator, HasParent<ExpressionOp>> {
  using Op::Op;
  MINIR_FIELDS((OptionalOperand, Result, AnyCType));
  static constexpr auto syntax = "attr-dict ($result^ `:` type($result))?";
  LogicalResult verify();
};

} // namespace minir::emitc
