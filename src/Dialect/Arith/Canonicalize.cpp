// The canonicalization patterns of arith: the rules that need a new op. Those that need none are in Fold.cpp.
#include "Dialect/Arith/Constants.h"
#include "Support/Int128.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/IR/PatternMatch.h"

namespace minir::arith {

/// Makes an op whose kind is known only at run time, which lets one pattern serve several kinds.
static Value createNamed(PatternRewriter &rewriter, Location loc, OperationName name, ValueRange operands,
                         Type type) {
  return rewriter.create(OperationState(loc, name, operands, type))->getResult(0);
}

// Chains of arithmetic with constants.

namespace {
/// A constant in exact arithmetic, read both ways, which tells whether an overflow flag survives a change to
/// it.
struct ExactConstant {
  Int128 asSigned, asUnsigned;

  ExactConstant times(int sign) const { return {asSigned * sign, asUnsigned * sign}; }
  ExactConstant operator+(ExactConstant other) const {
    return {asSigned + other.asSigned, asUnsigned + other.asUnsigned};
  }
};

/// `sign * variable + offset`: an addi or subi with one constant operand.
struct OffsetValue {
  Value variable;
  int sign;
  ExactConstant offset;
  IntegerOverflowFlags flags;
};
} // namespace

static std::optional<OffsetValue> matchOffsetValue(Operation *op) {
  if (!isa_and_present<AddIOp, SubIOp>(op))
    return std::nullopt;
  int signs[] = {1, isa<AddIOp>(op) ? 1 : -1};
  for (unsigned side : {1, 0}) {
    if (auto constant = dyn_cast_or_null<IntegerAttr>(getConstantValue(op->getOperand(side)))) {
      ExactConstant exact = {constant.getInt(), constant.getValue().getZExtValue()};
      return OffsetValue{op->getOperand(1 - side), signs[1 - side], exact.times(signs[side]),
                         cast<WrappingOp>(op).getOverflowFlags()};
    }
  }
  return std::nullopt;
}

/// Two ops that do not wrap have an exact result. One op gives the same if its constant is exact too.
static IntegerOverflowFlags keepIfExact(IntegerOverflowFlags flags, bool fitsSigned, bool fitsUnsigned) {
  using enum IntegerOverflowFlags;
  return flags & ((fitsSigned ? nsw : none) | (fitsUnsigned ? nuw : none));
}

/// (x + 1) + 2 -> x + 3, 5 - (x - 1) -> 6 - x, and every other mix of addi and subi.
static LogicalResult mergeOffsets(Operation *op, PatternRewriter &rewriter) {
  std::optional<OffsetValue> outer = matchOffsetValue(op);
  Operation *innerOp = outer ? outer->variable.getDefiningOp() : nullptr;
  std::optional<OffsetValue> inner = innerOp != op ? matchOffsetValue(innerOp) : std::nullopt;
  if (!inner)
    return rewriter.notifyMatchFailure(op, "not two additions or subtractions of constants in a row");

  bool negatesVariable = outer->sign != inner->sign;
  bool subtractsTwice = !negatesVariable && outer->sign > 0 && isa<SubIOp>(op) && isa<SubIOp>(innerOp);
  ExactConstant exact = (inner->offset.times(outer->sign) + outer->offset).times(subtractsTwice ? -1 : 1);
  APInt wrapped(getElementWidth(inner->variable), uint64_t(exact.asSigned));
  IntegerOverflowFlags flags =
      keepIfExact(outer->flags & inner->flags, wrapped.getSExtValue() == exact.asSigned,
                  wrapped.getZExtValue() == exact.asUnsigned);

  Value constant = rewriter.create<ConstantIntOp>(op->getLoc(), inner->variable.getType(), wrapped);
  if (negatesVariable)
    rewriter.replaceOpWithNewOp<SubIOp>(op, constant, inner->variable, flags);
  else if (subtractsTwice)
    rewriter.replaceOpWithNewOp<SubIOp>(op, inner->variable, constant, flags);
  else
    rewriter.replaceOpWithNewOp<AddIOp>(op, inner->variable, constant, flags);
  return success();
}

/// (x * 2) * 3 -> x * 6.
static LogicalResult mergeFactors(MulIOp op, PatternRewriter &rewriter) {
  auto inner = op.getLhs().getDefiningOp<MulIOp>();
  IntegerAttr first, second;
  if (!inner || inner == op || !matchPattern(inner.getRhs(), m_Constant(&first)) ||
      !matchPattern(op.getRhs(), m_Constant(&second)))
    return rewriter.notifyMatchFailure(op, "not two multiplications by constants in a row");

  bool wrapsSigned, wrapsUnsigned;
  APInt product = first.getValue().smul_ov(second.getValue(), wrapsSigned);
  first.getValue().umul_ov(second.getValue(), wrapsUnsigned);
  Value constant = rewriter.create<ConstantIntOp>(op.getLoc(), op.getType(), product);
  rewriter.replaceOpWithNewOp<MulIOp>(
      op, inner.getLhs(), constant,
      keepIfExact(op.getOverflowFlags() & inner.getOverflowFlags(), !wrapsSigned, !wrapsUnsigned));
  return success();
}

/// x + y * -1 -> x - y.
static LogicalResult subtractNegated(AddIOp op, PatternRewriter &rewriter) {
  for (unsigned side : {1, 0}) {
    auto mul = op.getOperand(side).getDefiningOp<MulIOp>();
    if (mul && isInteger(mul.getRhs(), &APInt::isAllOnes)) {
      rewriter.replaceOpWithNewOp<SubIOp>(op, op.getOperand(1 - side), mul.getLhs());
      return success();
    }
  }
  return rewriter.notifyMatchFailure(op, "neither operand is multiplied by -1");
}

/// (a - b) - a -> 0 - b.
static LogicalResult cancelMinuend(SubIOp op, PatternRewriter &rewriter) {
  auto inner = op.getLhs().getDefiningOp<SubIOp>();
  if (!inner || inner.getLhs() != op.getRhs())
    return rewriter.notifyMatchFailure(op, "not of the form (a - b) - a");
  TypedAttr zero = getIntegerOrSplat(op.getType(), 0);
  if (!zero)
    return rewriter.notifyMatchFailure(op, "the type has no constants");
  rewriter.replaceOpWithNewOp<SubIOp>(op, rewriter.create<ConstantOp>(op.getLoc(), zero), inner.getRhs(),
                                      op.getOverflowFlags() & inner.getOverflowFlags());
  return success();
}

/// An extended op whose second result is unused -> the plain op.
template <class Extended, class Plain>
static LogicalResult dropUnusedHalf(Extended op, PatternRewriter &rewriter) {
  if (!op.getResult(1).use_empty())
    return rewriter.notifyMatchFailure(op, "the second result is used");
  rewriter.replaceAllUsesWith(op.getResult(0),
                              Value(rewriter.create<Plain>(op.getLoc(), op.getLhs(), op.getRhs())));
  rewriter.eraseOp(op);
  return success();
}

/// -x * -y -> x * y, and the same for a division.
template <class OpT> static LogicalResult cancelNegations(OpT op, PatternRewriter &rewriter) {
  Operation *lhs = op.getLhs().getDefiningOp(), *rhs = op.getRhs().getDefiningOp();
  if (!isa_and_present<NegFOp>(lhs) || !isa_and_present<NegFOp>(rhs))
    return rewriter.notifyMatchFailure(op, "not both operands are negated");
  rewriter.replaceOpWithNewOp<OpT>(op, lhs->getOperand(0), rhs->getOperand(0), op.getFastmath());
  return success();
}

// Comparisons and select.

/// Matches `x ^ true` and gives x.
static Value matchNot(Value value) {
  auto flip = value.getDefiningOp<XOrIOp>();
  return flip && isInteger(flip.getRhs(), &APInt::isAllOnes) ? flip.getLhs() : Value();
}

/// !(a < b) -> a >= b.
static LogicalResult invertComparison(XOrIOp op, PatternRewriter &rewriter) {
  auto compare = op.getLhs().getDefiningOp<CmpIOp>();
  if (!compare || !matchNot(op))
    return rewriter.notifyMatchFailure(op, "not the negation of a comparison");
  rewriter.replaceOpWithNewOp<CmpIOp>(op, invertPredicate(compare.getPredicate()), compare.getLhs(),
                                      compare.getRhs());
  return success();
}

/// !c ? a : b -> c ? b : a.
static LogicalResult swapChoices(SelectOp op, PatternRewriter &rewriter) {
  Value condition = matchNot(op.getCondition());
  if (!condition || condition == op.getCondition())
    return rewriter.notifyMatchFailure(op, "the condition is not negated");
  rewriter.replaceOpWithNewOp<SelectOp>(op, condition, op.getFalseValue(), op.getTrueValue());
  return success();
}

/// c ? (c ? a : b) : d -> c ? a : d, and the same on the other side.
static LogicalResult skipRepeatedSelect(SelectOp op, PatternRewriter &rewriter) {
  for (unsigned side : {1, 2}) {
    auto inner = op.getOperand(side).getDefiningOp<SelectOp>();
    if (inner && inner.getCondition() == op.getCondition() && inner.getOperand(side) != inner.getResult()) {
      rewriter.modifyOpInPlace(op, [&] { op.setOperand(side, inner.getOperand(side)); });
      return success();
    }
  }
  return rewriter.notifyMatchFailure(op, "neither choice is a select on the same condition");
}

/// c ? 1 : 0 -> extui(c), and c ? 0 : 1 -> extui(!c).
static LogicalResult selectToExtension(SelectOp op, PatternRewriter &rewriter) {
  auto choosesBetween = [](Value one, Value zero) {
    return isInteger(one, &APInt::isOne) && isInteger(zero, &APInt::isZero);
  };
  bool isNegated = choosesBetween(op.getFalseValue(), op.getTrueValue());
  if (!op.getType().isSignlessInteger() ||
      !(isNegated || choosesBetween(op.getTrueValue(), op.getFalseValue())))
    return rewriter.notifyMatchFailure(op, "the choices are not the integers 0 and 1");

  Value result = op.getCondition();
  if (isNegated)
    result = rewriter.create<XOrIOp>(op.getLoc(), result, rewriter.create<ConstantIntOp>(op.getLoc(), 1, 1));
  if (result.getType() != op.getType())
    result = rewriter.create<ExtUIOp>(op.getLoc(), op.getType(), result);
  rewriter.replaceOp(op, result);
  return success();
}

// Casts.

/// If both operands of `op` are the same extension from the same type, gives the left one.
static CastOp matchExtendedOperands(Operation *op) {
  auto lhs = op->getOperand(0).getDefiningOp<CastOp>(), rhs = op->getOperand(1).getDefiningOp<CastOp>();
  bool matches = isa_and_present<ExtSIOp, ExtUIOp>(lhs) && rhs && lhs->getName() == rhs->getName() &&
                 lhs.getIn().getType() == rhs.getIn().getType();
  return matches ? lhs : nullptr;
}

static Value getUnextended(Value value) { return value.getDefiningOp<CastOp>().getIn(); }

/// ext(a) & ext(b) -> ext(a & b), and the same for | and ^.
static LogicalResult narrowBitwiseOp(IntBinaryOp op, PatternRewriter &rewriter) {
  CastOp extension = matchExtendedOperands(op);
  if (!extension)
    return rewriter.notifyMatchFailure(op, "the operands are not extended alike");
  Value narrow = createNamed(rewriter, op.getLoc(), op->getName(),
                             {extension.getIn(), getUnextended(op.getRhs())}, extension.getIn().getType());
  rewriter.replaceOp(op, createNamed(rewriter, op.getLoc(), extension->getName(), narrow, op.getType()));
  return success();
}

/// ext(a) == ext(b) -> a == b, and the same for !=.
static LogicalResult narrowEquality(CmpIOp op, PatternRewriter &rewriter) {
  CastOp extension = matchExtendedOperands(op);
  if (!extension || op.getPredicate() > CmpIPredicate::ne)
    return rewriter.notifyMatchFailure(op, "not an equality of values that are extended alike");
  rewriter.replaceOpWithNewOp<CmpIOp>(op, op.getPredicate(), extension.getIn(), getUnextended(op.getRhs()));
  return success();
}

/// The one of two casts in a row that can do the work of both, if either can.
static CastOp findCastThatSuffices(CastOp inner, CastOp outer) {
  unsigned sourceWidth = getElementWidth(inner.getIn());
  if ((isa<ExtSIOp>(inner) && isa<IndexCastOp>(outer)) ||
      (isa<ExtUIOp>(inner) && isa<IndexCastUIOp>(outer)) || (isa<BitcastOp>(inner) && isa<BitcastOp>(outer)))
    return outer;
  if (isa<ExtUIOp>(inner) && isa<ExtSIOp>(outer))
    return inner;
  if (isa<ExtUIOp, ExtSIOp>(inner) && isa<TruncIOp>(outer) && sourceWidth < getElementWidth(outer.getOut()))
    return inner;
  // Rounding twice may differ from rounding once, so the first conversion must be exact.
  if (auto trunc = dyn_cast<TruncFOp>(outer);
      trunc && isa<SIToFPOp, UIToFPOp>(inner) && !trunc.getRoundingmode())
    if (sourceWidth <= ScalarType::get(inner.getType())->format->precision)
      return inner;
  return nullptr;
}

/// Two casts in a row -> one, or none.
static LogicalResult mergeCasts(CastOp op, PatternRewriter &rewriter) {
  auto inner = op.getIn().getDefiningOp<CastOp>();
  if (!inner || inner == op || inner.getIn() == op.getOut())
    return rewriter.notifyMatchFailure(op, "the operand is not a cast");

  // A round trip through index, or from it, cancels if no bits are lost on the way.
  if (isa<IndexCastOp, IndexCastUIOp>(op) && inner->getName() == op->getName() &&
      inner.getIn().getType() == op.getType() &&
      getElementWidth(op.getIn()) >= getElementWidth(op.getOut())) {
    rewriter.replaceOp(op, inner.getIn());
    return success();
  }
  CastOp kept = findCastThatSuffices(inner, op);
  if (!kept)
    return rewriter.notifyMatchFailure(op, "no single cast does the same");
  rewriter.replaceOp(op, createNamed(rewriter, op.getLoc(), kept->getName(), inner.getIn(), op.getType()));
  return success();
}

/// trunci(shrsi(x, n)) -> trunci(shrui(x, n)), when the n bits that are shifted in are the ones dropped.
static LogicalResult dropShiftedSign(TruncIOp op, PatternRewriter &rewriter) {
  auto shift = op.getIn().getDefiningOp<ShRSIOp>();
  APInt amount;
  if (!shift || !matchPattern(shift.getRhs(), m_ConstantInt(&amount)) ||
      amount != getElementWidth(op.getIn()) - getElementWidth(op.getOut()))
    return rewriter.notifyMatchFailure(op, "does not drop just the bits that a signed shift brought in");
  Value shifted = rewriter.create<ShRUIOp>(op.getLoc(), shift.getLhs(), shift.getRhs());
  rewriter.replaceOpWithNewOp<TruncIOp>(op, op.getType(), shifted);
  return success();
}

/// Adds a pattern for each of `Ops` from a function that takes any of them.
template <class... Ops, class Fn> static void addForEach(RewritePatternSet &patterns, Fn fn, StringRef name) {
  (patterns.add([fn](Ops op, PatternRewriter &rewriter) { return fn(op, rewriter); }, name), ...);
}

void ArithDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  addForEach<AddIOp, SubIOp>(patterns, mergeOffsets, "MergeOffsets");
  addForEach<AndIOp, OrIOp, XOrIOp>(patterns, narrowBitwiseOp, "NarrowBitwiseOp");
  patterns.add(mergeFactors, "MergeFactors")
      .add(subtractNegated, "SubtractNegated")
      .add(cancelMinuend, "CancelMinuend")
      .add(dropUnusedHalf<AddUIExtendedOp, AddIOp>, "DropUnusedOverflow")
      .add(dropUnusedHalf<ExtendedMulOp, MulIOp>, "DropUnusedHighHalf")
      .add(cancelNegations<MulFOp>, "CancelNegations")
      .add(cancelNegations<DivFOp>, "CancelNegations")
      .add(invertComparison, "InvertComparison")
      .add(swapChoices, "SwapChoices")
      .add(skipRepeatedSelect, "SkipRepeatedSelect")
      .add(selectToExtension, "SelectToExtension")
      .add(narrowEquality, "NarrowEquality")
      .add(mergeCasts, "MergeCasts")
      .add(dropShiftedSign, "DropShiftedSign");
}

} // namespace minir::arith
