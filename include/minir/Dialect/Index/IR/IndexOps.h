// The index dialect: arithmetic on `index`, for a target whose pointers may have 32 or 64 bits.
//
// Each op has a twin in the arith dialect, whose kernel it shares and to which it lowers. What sets it apart
// is its fold, which happens only if both widths give the same result. Programs run with 64 bits.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Interfaces/LowerableOpInterface.h"

namespace minir::index {

struct IndexDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "index"; }
  explicit IndexDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
  Attribute parseAttribute(AsmParser &parser, Type type) const override;
};

/// A trait: the op has the kernel of this op of the arith dialect.
template <class Twin> struct ComputesLike : HasScalarKernel {
  template <class OpT> static void attachTo(OpInfo &info) { HasScalarKernel::attachTo<Twin>(info); }
};

/// `%r = index.add %a, %b`.
struct BinaryOp : OpFamily<BinaryOp, Pure, SameOperandsAndResultType> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, IndexType), (Operand, Rhs, IndexType), (Result, Result, IndexType));
  static constexpr auto syntax = "$lhs `,` $rhs attr-dict";
};

/// `%r = index.divs %a, %b`. It may trap, as arith's divisions do.
struct DivisionOp : OpFamily<DivisionOp, Extends<arith::DivisionOp>> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, IndexType), (Operand, Rhs, IndexType), (Result, Result, IndexType));
  static constexpr auto syntax = BinaryOp::syntax;
  Speculation::Speculatability getSpeculatability() { return Speculation::NotSpeculatable; }
};

/// `%r = index.casts %a : i32 to index`.
struct CastOp : OpFamily<CastOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Input, Type), (Result, Output, Type));
  static constexpr auto syntax = "$input attr-dict `:` type($input) `to` type($output)";
  LogicalResult verify();
};

#define MINIR_INDEX_OP(Class, name, Twin, ...)                                                               \
  struct Class : Op<Class, name, ComputesLike<arith::Twin>, LowerableOpInterface, __VA_ARGS__> {             \
    using Op::Op;                                                                                            \
    OpFoldResult fold(FoldAdaptor adaptor);                                                                  \
    LogicalResult lower(PatternRewriter &rewriter);                                                          \
  };
#define INDEX_BINARY(Class, name, Family, Twin, neutral, ...)                                                \
  MINIR_INDEX_OP(Class, name, Twin, Extends<Family> __VA_OPT__(, ) __VA_ARGS__)
#include "minir/Dialect/Index/IR/IndexOps.def"
MINIR_INDEX_OP(CastSOp, "index.casts", IndexCastOp, Extends<CastOp>)
MINIR_INDEX_OP(CastUOp, "index.castu", IndexCastUIOp, Extends<CastOp>)
#undef MINIR_INDEX_OP

/// In the order of arith's.
enum class IndexCmpPredicate { EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE };
inline const EnumInfo &getEnumInfo(IndexCmpPredicate) { return getEnumInfo(arith::CmpIPredicate()); }
using IndexCmpPredicateAttr = IntEnumAttr<IndexCmpPredicate>;

/// `%r = index.cmp slt(%a, %b)`.
struct CmpOp : Op<CmpOp, "index.cmp", ComputesLike<arith::CmpIOp>, LowerableOpInterface, Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Pred, IndexCmpPredicateAttr), (Operand, Lhs, IndexType), (Operand, Rhs, IndexType),
               (Result, Result, I1));
  static constexpr auto syntax = "$pred `(` $lhs `,` $rhs `)` attr-dict";
  OpFoldResult fold(FoldAdaptor adaptor);
  LogicalResult lower(PatternRewriter &rewriter);
};

/// `%idx4 = index.constant 4`.
struct ConstantOp : Op<ConstantOp, "index.constant", ConstantLike, LowerableOpInterface, Pure> {
  using Op::Op;
  struct Number : IntegerAttr {
    using IntegerAttr::IntegerAttr;
    using ValueType = APInt;
    static constexpr auto description = "an index attribute";
    static bool classof(Attribute attr);
    static Type getFixedType(MLIRContext *context) { return IndexType::get(context); }
  };
  MINIR_FIELDS((Attr, Value, Number), (Result, Result, IndexType));
  static constexpr auto syntax = "attr-dict $value";
  OpFoldResult fold(FoldAdaptor) { return getValueAttr(); }
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  LogicalResult lower(PatternRewriter &rewriter);
};

/// `%true = index.bool.constant true`: what a comparison folds to.
struct BoolConstantOp : Op<BoolConstantOp, "index.bool.constant", ConstantLike, LowerableOpInterface, Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, BoolAttr), (Result, Result, I1));
  static constexpr auto syntax = "attr-dict $value";
  OpFoldResult fold(FoldAdaptor) { return getValueAttr(); }
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getResult(), getValue() ? "true" : "false"); }
  LogicalResult lower(PatternRewriter &rewriter);
};

/// `%bits = index.sizeof`: the width of `index`. It never folds.
struct SizeOfOp : Op<SizeOfOp, "index.sizeof", LowerableOpInterface, Pure> {
  using Op::Op;
  MINIR_FIELDS((Result, Result, IndexType));
  static constexpr auto syntax = "attr-dict";
  LogicalResult lower(PatternRewriter &rewriter);
};

} // namespace minir::index
