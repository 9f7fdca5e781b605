// --convert-arith-to-emitc.
//
// In arith the op says whether an integer is signed; in C its type does, and signed overflow is undefined. So
// most patterns cast their operands to the signedness that they need, apply C's operator, and cast back.
#include "minir/Conversion/ArithToEmitC/ArithToEmitC.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/EmitC/Transforms/TypeConversions.h"

namespace minir {
namespace {

using emitc::CmpPredicate;

enum class Sign { Signed, Unsigned };

/// One arith op on its way to C: its converted operands and result type, and short ways to build emitc ops.
struct Lowering {
  Operation *op;
  ArrayRef<Value> operands;
  Type type;
  ConversionPatternRewriter &rewriter;

  LogicalResult refuse(StringRef reason) { return rewriter.notifyMatchFailure(op, reason); }
  /// Replaces the op by `value`, cast to the result's type.
  LogicalResult finish(Value value) {
    rewriter.replaceOp(op, castTo(type, value));
    return success();
  }

  template <class OpT, class... Args> Value make(Type resultType, Args... args) {
    return rewriter.create<OpT>(op->getLoc(), resultType, args...)->getResult(0);
  }
  Value castTo(Type wanted, Value value) {
    return value.getType() == wanted ? value : make<emitc::CastOp>(wanted, value);
  }
  Value operand(unsigned index, Sign sign) {
    return castTo(withSign(operands[index].getType(), sign), operands[index]);
  }
  Value integer(Type integerType, int64_t value) {
    Type attrType = emitc::isPointerWideType(integerType) ? rewriter.getIndexType() : integerType;
    return make<emitc::ConstantOp>(integerType, rewriter.getIntegerAttr(attrType, value));
  }
  Value compare(CmpPredicate predicate, Value lhs, Value rhs) {
    return make<emitc::CmpOp>(rewriter.getI1Type(), predicate, lhs, rhs);
  }

  /// For an integer type or size_t. Signless integers are signed in C.
  static Type withSign(Type integerType, Sign sign) {
    MLIRContext *context = integerType.getContext();
    if (emitc::isPointerWideType(integerType))
      return sign == Sign::Signed ? Type(emitc::PtrDiffTType::get(context)) : emitc::SizeTType::get(context);
    if (sign == Sign::Signed)
      return integerType;
    return IntegerType::get(context, integerType.getIntOrFloatBitWidth(), IntegerType::Unsigned);
  }
};

constexpr StringRef kBoolIsNoInteger = "C's bool does not behave as a 1-bit integer does here";

LogicalResult lowerConstant(Lowering &to) {
  return to.finish(to.make<emitc::ConstantOp>(to.type, cast<arith::ConstantOp>(to.op).getValue()));
}

LogicalResult lowerSelect(Lowering &to) {
  if (!to.operands[0].getType().isInteger(1))
    return to.refuse("the condition is not one i1");
  return to.finish(to.make<emitc::ConditionalOp>(to.type, to.operands));
}

/// For an op that C has as it is.
template <class COp> LogicalResult lowerDirectly(Lowering &to) {
  return to.finish(to.make<COp>(to.type, to.operands));
}

template <class COp, Sign sign> LogicalResult lowerWithSign(Lowering &to) {
  Value lhs = to.operand(0, sign), rhs = to.operand(1, sign);
  return to.finish(to.make<COp>(lhs.getType(), lhs, rhs));
}

/// Only unsigned arithmetic wraps around.
template <class COp> LogicalResult lowerWrapping(Lowering &to) {
  if (to.type.isInteger(1))
    return to.refuse(kBoolIsNoInteger);
  return cast<arith::WrappingOp>(to.op).hasNoSignedWrap() ? lowerDirectly<COp>(to)
                                                          : lowerWithSign<COp, Sign::Unsigned>(to);
}

template <class COp> LogicalResult lowerBitwise(Lowering &to) {
  return to.type.isInteger(1) ? lowerDirectly<COp>(to) : lowerWithSign<COp, Sign::Unsigned>(to);
}

/// Shifting too far gives poison in arith but is undefined in C, so this is `n < width ? x << n : 0`.
template <class COp, Sign sign> LogicalResult lowerShift(Lowering &to) {
  if (to.type.isInteger(1))
    return to.refuse(kBoolIsNoInteger);
  Value value = to.operand(0, sign), amount = to.operand(1, Sign::Unsigned);
  Type type = value.getType(), amountType = amount.getType();
  Value width = to.integer(amountType, type.isInteger() ? type.getIntOrFloatBitWidth() : 8);
  if (!type.isInteger())
    width =
        to.make<emitc::MulOp>(amountType, width, to.make<emitc::CallOpaqueOp>(amountType, "sizeof", width));
  Value isInRange = to.compare(CmpPredicate::lt, amount, width), zero = to.integer(type, 0);

  auto expression = to.rewriter.create<emitc::ExpressionOp>(to.op->getLoc(), type);
  to.rewriter.createBlock(&expression.getRegion());
  Value shifted = to.make<emitc::ConditionalOp>(type, isInRange, to.make<COp>(type, value, amount), zero);
  to.rewriter.create<emitc::YieldOp>(to.op->getLoc(), shifted);
  to.rewriter.setInsertionPoint(to.op);
  return to.finish(expression);
}

LogicalResult lowerIntegerComparison(Lowering &to) {
  using enum CmpPredicate;
  constexpr CmpPredicate kInC[] = {eq, ne, lt, le, gt, ge, lt, le, gt, ge};
  arith::CmpIPredicate predicate = cast<arith::CmpIOp>(to.op).getPredicate();
  Sign sign = predicate >= arith::CmpIPredicate::ult ? Sign::Unsigned : Sign::Signed;
  Value lhs = to.operand(0, sign), rhs = to.operand(1, sign);
  // Read as signed, true is -1.
  if (lhs.getType().isSignlessInteger(1) && predicate > arith::CmpIPredicate::ne)
    std::swap(lhs, rhs);
  return to.finish(to.compare(kInC[int(predicate)], lhs, rhs));
}

LogicalResult lowerFloatComparison(Lowering &to) {
  using enum arith::CmpFPredicate;
  using enum CmpPredicate;
  constexpr CmpPredicate kInC[] = {eq, gt, ge, lt, le, ne}; // From OEQ on, and from UEQ on.
  arith::CmpFPredicate predicate = cast<arith::CmpFOp>(to.op).getPredicate();
  if (predicate == AlwaysFalse || predicate == AlwaysTrue)
    return to.finish(to.integer(to.type, predicate == AlwaysTrue));

  bool isOrdered = predicate <= ORD;
  auto combine = [&](Value a, Value b) {
    return isOrdered ? to.make<emitc::LogicalAndOp>(to.type, a, b)
                     : to.make<emitc::LogicalOrOp>(to.type, a, b);
  };
  Value lhs = to.operands[0], rhs = to.operands[1], comparison;
  if (predicate != ORD && predicate != UNO)
    comparison = to.compare(kInC[int(predicate) - int(isOrdered ? OEQ : UEQ)], lhs, rhs);
  // Only NaN differs from itself.
  Value lhsTest = to.compare(isOrdered ? eq : ne, lhs, lhs),
        rhsTest = to.compare(isOrdered ? eq : ne, rhs, rhs);
  Value nanTest = combine(lhsTest, rhsTest);
  return to.finish(comparison ? combine(nanTest, comparison) : nanTest);
}

template <Sign sign> LogicalResult lowerIntegerCast(Lowering &to) {
  Value input = to.operands[0];
  // A cast to bool would test all bits.
  if (to.type.isInteger(1))
    return to.finish(to.make<emitc::BitwiseAndOp>(input.getType(), input, to.integer(input.getType(), 1)));
  if (sign == Sign::Signed && input.getType().isInteger(1))
    return to.refuse(kBoolIsNoInteger);
  return to.finish(to.make<emitc::CastOp>(to.withSign(to.type, sign), to.operand(0, sign)));
}

template <Sign sign> LogicalResult lowerFloatToInteger(Lowering &to) {
  if (to.type.isInteger(1))
    return to.refuse(kBoolIsNoInteger);
  return to.finish(to.castTo(to.withSign(to.type, sign), to.operands[0]));
}

template <Sign sign> LogicalResult lowerIntegerToFloat(Lowering &to) {
  Value input = to.operand(0, sign);
  if (input.getType().isSignlessInteger(1)) {
    Type i8 = to.rewriter.getI8Type();
    input = to.make<emitc::UnaryMinusOp>(i8, to.castTo(i8, input));
  }
  return to.finish(input);
}

LogicalResult lowerFloatCast(Lowering &to) {
  if (to.op->hasAttr("roundingmode"))
    return to.refuse("a cast in C cannot choose its rounding");
  return to.finish(to.operands[0]);
}

struct Rule {
  StringRef opName;
  LogicalResult (*lower)(Lowering &);
  bool takesTensors = false;
};

constexpr Rule kRules[] = {
    {"arith.constant", lowerConstant, true},
    {"arith.select", lowerSelect, true},
    {"arith.addf", lowerDirectly<emitc::AddOp>, true},
    {"arith.subf", lowerDirectly<emitc::SubOp>, true},
    {"arith.mulf", lowerDirectly<emitc::MulOp>},
    {"arith.divf", lowerDirectly<emitc::DivOp>},
    {"arith.negf", lowerDirectly<emitc::UnaryMinusOp>},
    {"arith.addi", lowerWrapping<emitc::AddOp>},
    {"arith.subi", lowerWrapping<emitc::SubOp>},
    {"arith.muli", lowerWrapping<emitc::MulOp>},
    {"arith.divsi", lowerWithSign<emitc::DivOp, Sign::Signed>},
    {"arith.remsi", lowerWithSign<emitc::RemOp, Sign::Signed>},
    {"arith.divui", lowerWithSign<emitc::DivOp, Sign::Unsigned>},
    {"arith.remui", lowerWithSign<emitc::RemOp, Sign::Unsigned>},
    {"arith.andi", lowerBitwise<emitc::BitwiseAndOp>},
    {"arith.ori", lowerBitwise<emitc::BitwiseOrOp>},
    {"arith.xori", lowerBitwise<emitc::BitwiseXorOp>},
    {"arith.shli", lowerShift<emitc::BitwiseLeftShiftOp, Sign::Unsigned>},
    {"arith.shrui", lowerShift<emitc::BitwiseRightShiftOp, Sign::Unsigned>},
    {"arith.shrsi", lowerShift<emitc::BitwiseRightShiftOp, Sign::Signed>},
    {"arith.cmpi", lowerIntegerComparison},
    {"arith.cmpf", lowerFloatComparison},
    {"arith.trunci", lowerIntegerCast<Sign::Unsigned>},
    {"arith.extui", lowerIntegerCast<Sign::Unsigned>},
    {"arith.extsi", lowerIntegerCast<Sign::Signed>},
    {"arith.index_castui", lowerIntegerCast<Sign::Unsigned>},
    {"arith.index_cast", lowerIntegerCast<Sign::Signed>},
    {"arith.fptoui", lowerFloatToInteger<Sign::Unsigned>},
    {"arith.fptosi", lowerFloatToInteger<Sign::Signed>},
    {"arith.uitofp", lowerIntegerToFloat<Sign::Unsigned>},
    {"arith.sitofp", lowerIntegerToFloat<Sign::Signed>},
    {"arith.extf", lowerFloatCast},
    {"arith.truncf", lowerFloatCast},
};

/// Checks that C has the op's types, then follows a rule.
struct ArithToC final : ConversionPattern {
  ArithToC(const TypeConverter &converter, MLIRContext *context, const Rule &rule)
      : ConversionPattern(converter, rule.opName, 1, context), rule(rule) {
    setDebugName("ArithToC");
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    Lowering lowering{op, operands, typeConverter->convertType(op->getResult(0).getType()), rewriter};
    if (!lowering.type)
      return lowering.refuse("the type of the result does not convert");
    for (Type type : {operands.empty() ? lowering.type : operands.back().getType(), lowering.type})
      if (!(rule.takesTensors ? emitc::isSupportedEmitCType(type) : emitc::NumberCType::classof(type)))
        return rewriter.notifyMatchFailure(
            op, [&](Diagnostic &reason) { reason << "C cannot do this to " << type; });
    return rule.lower(lowering);
  }

  const Rule &rule;
};

struct ConvertArithToEmitC : PassWrapper<ConvertArithToEmitC, OperationPass<>> {
  StringRef getName() const override { return "ConvertArithToEmitC"; }
  StringRef getArgument() const override { return "convert-arith-to-emitc"; }
  StringRef getDescription() const override { return "Turn arith ops into C's operators and casts"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<emitc::EmitCDialect>();
  }

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addLegalDialect<emitc::EmitCDialect>();
    target.addIllegalDialect<arith::ArithDialect>();
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    RewritePatternSet patterns(&getContext());
    populateArithToEmitCPatterns(converter, patterns);
    if (failed(applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace

void populateArithToEmitCPatterns(TypeConverter &converter, RewritePatternSet &patterns) {
  populateEmitCSizeTTypeConversions(converter);
  for (const Rule &rule : kRules)
    patterns.add<ArithToC>(converter, patterns.getContext(), rule);
}

std::unique_ptr<Pass> createConvertArithToEmitC() { return std::make_unique<ConvertArithToEmitC>(); }

} // namespace minir
