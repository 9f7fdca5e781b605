// The index dialect's registration, folds, and lowering to arith.
#include "minir/Dialect/Index/IR/IndexOps.h"

#include "Dialect/Arith/Ranges.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::index {

IndexDialect::IndexDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<IndexDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect>();
  addOperations<
#define INDEX_BINARY(Class, ...) Class,
#include "minir/Dialect/Index/IR/IndexOps.def"
      CastSOp, CastUOp, CmpOp, ConstantOp, BoolConstantOp, SizeOfOp>();
  arith::attachRangeRules(*this);
}

Operation *IndexDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  if (!arith::ConstantOp::isBuildableWith(value, type))
    return nullptr;
  if (type.isIndex())
    return builder.create<ConstantOp>(loc, type, value);
  if (type.isInteger(1))
    return builder.create<BoolConstantOp>(loc, type, value);
  return builder.create<arith::ConstantOp>(loc, type, value);
}

/// `#index<cmp_predicate slt>`, of MLIR's generic form, is read as the number of that predicate.
Attribute IndexDialect::parseAttribute(AsmParser &parser, Type) const {
  StringRef name;
  if (parser.parseOptionalKeyword("cmp_predicate") || parser.parseKeyword(&name))
    return {};
  std::optional<IndexCmpPredicate> predicate = symbolizeEnum<IndexCmpPredicate>(name);
  return predicate ? IndexCmpPredicateAttr::get(getContext(), *predicate) : Attribute();
}

bool ConstantOp::Number::classof(Attribute attr) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  return integer && integer.getType().isIndex();
}

void ConstantOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), "idx" + std::to_string(getValueAttr().getInt()));
}

LogicalResult CastOp::verify() {
  Type from = getInput().getType(), to = getType();
  if ((from.isIndex() && to.isInteger()) || (from.isInteger() && to.isIndex()))
    return success();
  return emitOpError() << "cannot cast " << from << " to " << to
                       << ": it converts between index and an integer";
}

// Folds.

/// The op's result on constants, provided that a 32-bit target would get the same, as far as its bits go. So
/// `(2^32 + 6) * 2` folds, but `(2^32 + 6) / 3` does not.
static Attribute foldForBothWidths(Operation *op, ArrayRef<Attribute> operands) {
  constexpr unsigned kNarrowWidth = 32;
  auto wide = dyn_cast_or_null<IntegerAttr>(foldWithScalarKernel(op, operands));
  if (!wide)
    return {};
  ScalarKernel kernel = *ScalarKernel::get(op);
  if (op->getOperand(0).getType().isIndex())
    kernel.firstOperand.width = kernel.lastOperand.width = kNarrowWidth;
  if (wide.getType().isIndex())
    kernel.result.width = kNarrowWidth;

  uint64_t inputs[ScalarKernel::kMaxOperands] = {}, narrow[ScalarKernel::kMaxResults] = {};
  for (size_t i = 0; i < operands.size(); ++i)
    inputs[i] =
        cast<IntegerAttr>(operands[i]).getValue().zextOrTrunc(kernel.firstOperand.width).getZExtValue();
  bool agrees = kernel(inputs, narrow) && wide.getValue().zextOrTrunc(kernel.result.width) == narrow[0];
  return agrees ? wide : Attribute();
}

static OpFoldResult foldBinary(Operation *op, ArrayRef<Attribute> operands, std::optional<int64_t> neutral) {
  if (Attribute result = foldForBothWidths(op, operands))
    return result;
  auto rhs = dyn_cast_or_null<IntegerAttr>(operands[1]);
  if (rhs && rhs.getInt() == neutral)
    return op->getOperand(0);
  if (rhs && rhs.getInt() == 0 && isa<MulOp>(op))
    return rhs;
  return {};
}

OpFoldResult CastSOp::fold(FoldAdaptor adaptor) { return foldForBothWidths(*this, adaptor.getOperands()); }
OpFoldResult CastUOp::fold(FoldAdaptor adaptor) { return foldForBothWidths(*this, adaptor.getOperands()); }

OpFoldResult CmpOp::fold(FoldAdaptor adaptor) {
  if (getLhs() != getRhs())
    return foldForBothWidths(*this, adaptor.getOperands());
  Attribute any = IntegerAttr::get(getLhs().getType(), 0);
  return foldWithScalarKernel(*this, {any, any});
}

// Lowering.

template <class Twin, class... Args>
static LogicalResult replaceByTwin(Operation *op, PatternRewriter &rewriter, Args... args) {
  rewriter.replaceOpWithNewOp<Twin>(op, args...);
  return success();
}

#define INDEX_BINARY(Class, name, Family, Twin, neutral, ...)                                                \
  OpFoldResult Class::fold(FoldAdaptor adaptor) {                                                            \
    return foldBinary(*this, adaptor.getOperands(), neutral);                                                \
  }                                                                                                          \
  LogicalResult Class::lower(PatternRewriter &rewriter) {                                                    \
    return replaceByTwin<arith::Twin>(*this, rewriter, Value(getLhs()), Value(getRhs()));                    \
  }
#include "minir/Dialect/Index/IR/IndexOps.def"

/// arith takes only signless integers, so a signed or unsigned one changes its type on the way.
template <class Twin> static LogicalResult lowerCast(CastOp op, PatternRewriter &rewriter) {
  auto getSignless = [&](Type type) -> Type {
    return type.isIndex() ? type : rewriter.getIntegerType(type.getIntOrFloatBitWidth());
  };
  auto retype = [&](Value value, Type type) -> Value {
    if (value.getType() == type)
      return value;
    return rewriter.create<UnrealizedConversionCastOp>(op.getLoc(), type, value).getResult(0);
  };
  Value input = retype(op.getInput(), getSignless(op.getInput().getType()));
  Value output = rewriter.create<Twin>(op.getLoc(), getSignless(op.getType()), input);
  rewriter.replaceOp(op, retype(output, op.getType()));
  return success();
}

LogicalResult CastSOp::lower(PatternRewriter &rewriter) {
  return lowerCast<arith::IndexCastOp>(*this, rewriter);
}

LogicalResult CastUOp::lower(PatternRewriter &rewriter) {
  return lowerCast<arith::IndexCastUIOp>(*this, rewriter);
}

LogicalResult CmpOp::lower(PatternRewriter &rewriter) {
  return replaceByTwin<arith::CmpIOp>(*this, rewriter, arith::CmpIPredicate(getPred()), getLhs(), getRhs());
}

LogicalResult ConstantOp::lower(PatternRewriter &rewriter) {
  return replaceByTwin<arith::ConstantIndexOp>(*this, rewriter, getValueAttr().getInt());
}

LogicalResult BoolConstantOp::lower(PatternRewriter &rewriter) {
  return replaceByTwin<arith::ConstantIntOp>(*this, rewriter, int64_t(getValue()), 1u);
}

LogicalResult SizeOfOp::lower(PatternRewriter &rewriter) {
  return replaceByTwin<arith::ConstantIndexOp>(*this, rewriter, int64_t(IndexType::kInternalStorageBitWidth));
}

} // namespace minir::index
