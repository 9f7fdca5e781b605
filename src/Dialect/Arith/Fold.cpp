// The folds of arith: identities such as x + 0 = x, and then constant folding by the op's kernel.
//
// A fold makes no op, and every driver applies it. Rules that need a new op are in Canonicalize.cpp. Each
// identity holds for all inputs, NaNs and signed zeros included. Commutative ops have their constant on the
// right.
#include "Dialect/Arith/Constants.h"
#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::arith {

/// If `value` is a commutative `OpT` of `known` and something else, gives the something else.
template <class OpT> static Value getOtherOperand(Value value, Value known) {
  auto op = value.getDefiningOp<OpT>();
  if (!op)
    return {};
  return op.getRhs() == known ? op.getLhs() : op.getLhs() == known ? op.getRhs() : Value();
}

// Integers. Each function takes the op and the constant value, if any, of its right operand.

using IntegerTest = bool (APInt::*)() const;

/// x op neutral = x, and x op absorbing = absorbing.
static OpFoldResult simplifyByConstant(Operation *op, Attribute rhs, IntegerTest isNeutral,
                                       IntegerTest isAbsorbing = nullptr) {
  if (isAbsorbing && isInteger(rhs, isAbsorbing))
    return op->getOperand(1);
  return isInteger(rhs, isNeutral) ? op->getOperand(0) : Value();
}

static OpFoldResult simplifyAdd(AddIOp op, Attribute rhs) {
  // (a - b) + b = b + (a - b) = a.
  for (unsigned side : {0, 1})
    if (auto sub = op.getOperand(side).getDefiningOp<SubIOp>();
        sub && sub.getRhs() == op.getOperand(1 - side))
      return sub.getLhs();
  return simplifyByConstant(op, rhs, &APInt::isZero);
}

static OpFoldResult simplifySub(SubIOp op, Attribute rhs) {
  if (op.getLhs() == op.getRhs())
    return getIntegerOrSplat(op.getType(), 0);
  // (a + b) - b = a.
  if (Value other = getOtherOperand<AddIOp>(op.getLhs(), op.getRhs()))
    return other;
  return simplifyByConstant(op, rhs, &APInt::isZero);
}

static OpFoldResult simplifyMul(MulIOp op, Attribute rhs) {
  return simplifyByConstant(op, rhs, &APInt::isOne, &APInt::isZero);
}

static OpFoldResult simplifyDivByOne(DivisionOp op, Attribute rhs) {
  return simplifyByConstant(op, rhs, &APInt::isOne);
}

static OpFoldResult simplifyDiv(DivisionOp op, Attribute rhs) {
  // (a * b) / b = a, if the product did not wrap.
  auto mul = op.getLhs().getDefiningOp<MulIOp>();
  if (mul && (isa<DivSIOp>(op) ? mul.hasNoSignedWrap() : mul.hasNoUnsignedWrap()))
    if (Value other = getOtherOperand<MulIOp>(mul, op.getRhs()))
      return other;
  return simplifyDivByOne(op, rhs);
}

static OpFoldResult simplifyRem(DivisionOp op, Attribute rhs) {
  return isInteger(rhs, &APInt::isOne) ? getIntegerOrSplat(op.getType(), 0) : TypedAttr();
}

/// Whether one operand is the other with all bits flipped.
static bool hasComplementaryOperands(IntBinaryOp op) {
  for (unsigned side : {0, 1})
    if (Value mask = getOtherOperand<XOrIOp>(op.getOperand(side), op.getOperand(1 - side)))
      if (isInteger(mask, &APInt::isAllOnes))
        return true;
  return false;
}

static OpFoldResult simplifyAnd(AndIOp op, Attribute rhs) {
  if (hasComplementaryOperands(op))
    return getIntegerOrSplat(op.getType(), 0);
  // a & (a & b) = a & b.
  for (unsigned side : {0, 1})
    if (getOtherOperand<AndIOp>(op.getOperand(side), op.getOperand(1 - side)))
      return op.getOperand(side);
  return simplifyByConstant(op, rhs, &APInt::isAllOnes, &APInt::isZero);
}

static OpFoldResult simplifyOr(OrIOp op, Attribute rhs) {
  if (hasComplementaryOperands(op))
    return getIntegerOrSplat(op.getType(), -1);
  return simplifyByConstant(op, rhs, &APInt::isZero, &APInt::isAllOnes);
}

static OpFoldResult simplifyXor(XOrIOp op, Attribute rhs) {
  if (op.getLhs() == op.getRhs())
    return getIntegerOrSplat(op.getType(), 0);
  // (a ^ b) ^ b = a.
  for (unsigned side : {0, 1})
    if (Value other = getOtherOperand<XOrIOp>(op.getOperand(side), op.getOperand(1 - side)))
      return other;
  return simplifyByConstant(op, rhs, &APInt::isZero);
}

static OpFoldResult simplifyShift(Operation *op, Attribute rhs) {
  return simplifyByConstant(op, rhs, &APInt::isZero);
}

template <IntegerTest isNeutral, IntegerTest isAbsorbing>
static OpFoldResult simplifyExtremum(IntBinaryOp op, Attribute rhs) {
  return op.getLhs() == op.getRhs() ? op.getLhs() : simplifyByConstant(op, rhs, isNeutral, isAbsorbing);
}
constexpr auto simplifyMaxSI = simplifyExtremum<&APInt::isMinSignedValue, &APInt::isMaxSignedValue>;
constexpr auto simplifyMinSI = simplifyExtremum<&APInt::isMaxSignedValue, &APInt::isMinSignedValue>;
constexpr auto simplifyMaxUI = simplifyExtremum<&APInt::isMinValue, &APInt::isMaxValue>;
constexpr auto simplifyMinUI = simplifyExtremum<&APInt::isMaxValue, &APInt::isMinValue>;

// Casts.

static OpFoldResult noIdentities(CastOp) { return {}; }

/// Makes `op` read what `inner`, the cast that feeds it, reads. If that has the right type already, no cast
/// is left.
static OpFoldResult bypass(CastOp op, CastOp inner) {
  if (inner.getIn() == op.getOut()) // Only in a cycle, which unreachable code may have.
    return {};
  if (inner.getIn().getType() == op.getType())
    return inner.getIn();
  op.getInMutable().set(inner.getIn());
  return op.getOut();
}

/// Whether narrowing `op` can read the input of the widening `inner`, and still be a narrowing or nothing.
static bool canUndoWidening(CastOp op, CastOp inner) {
  return inner.getIn().getType() == op.getType() ||
         getElementWidth(inner.getIn()) > getElementWidth(op.getOut());
}

static OpFoldResult simplifyExtension(CastOp op) {
  auto inner = op.getIn().getDefiningOp<CastOp>();
  return inner && inner->getName() == op->getName() ? bypass(op, inner) : nullptr;
}

static OpFoldResult simplifyBitcast(BitcastOp op) {
  return op.getIn().getType() == op.getType() ? op.getIn() : Value();
}

OpFoldResult TruncIOp::fold(FoldAdaptor adaptor) {
  auto inner = getIn().getDefiningOp<CastOp>();
  if (auto trunc = dyn_cast_or_null<TruncIOp>(inner)) {
    // A flag promises that the dropped bits do not matter, so it needs the word of both ops.
    setOverflowFlags(getOverflowFlags() & trunc.getOverflowFlags());
    return bypass(*this, inner);
  }
  if (isa_and_present<ExtUIOp, ExtSIOp>(inner) && canUndoWidening(*this, inner))
    return bypass(*this, inner);
  return foldWithScalarKernel(*this, adaptor.getOperands());
}

OpFoldResult ExtFOp::fold(FoldAdaptor adaptor) {
  // Leaving out a rounding changes the result, so both ops must allow it.
  auto mayContract = [](std::optional<FastMathFlags> flags) {
    return flags && bitEnumContainsAll(*flags, FastMathFlags::contract);
  };
  auto trunc = getIn().getDefiningOp<TruncFOp>();
  if (trunc && trunc.getIn().getType() == getType() && mayContract(getFastmath()) &&
      mayContract(trunc.getFastmath()))
    return bypass(*this, trunc);
  return foldWithScalarKernel(*this, adaptor.getOperands());
}

/// Whether two float constants of one shape hold the same numbers, whatever their formats.
static bool haveSameValues(Attribute wide, Attribute narrow) {
  auto same = [](const APFloat &a, const APFloat &b) {
    return APFloat(a.convertToDouble()).bitwiseIsEqual(APFloat(b.convertToDouble()));
  };
  if (auto scalar = dyn_cast<FloatAttr>(wide))
    return same(scalar.getValue(), cast<FloatAttr>(narrow).getValue());
  auto elements = cast<DenseElementsAttr>(wide);
  for (int64_t i = 0, count = elements.isSplat() ? 1 : elements.size(); i < count && !elements.empty(); ++i)
    if (!same(elements.getValue<APFloat>(i), cast<DenseElementsAttr>(narrow).getValue<APFloat>(i)))
      return false;
  return true;
}

OpFoldResult TruncFOp::fold(FoldAdaptor adaptor) {
  if (auto extension = getIn().getDefiningOp<ExtFOp>(); extension && canUndoWidening(*this, extension))
    return bypass(*this, extension);
  // How to round may be up to the target, so only exact conversions fold.
  Attribute narrow = foldWithScalarKernel(*this, adaptor.getOperands());
  return narrow && haveSameValues(adaptor.getIn(), narrow) ? narrow : Attribute();
}

// The table.

/// What an identity gave, or else the result of constant folding.
static OpFoldResult orFoldConstants(OpFoldResult simplified, Operation *op, ArrayRef<Attribute> operands) {
  // An op that feeds itself, as one in unreachable code may, must not claim to have changed.
  if (simplified && dyn_cast<Value>(simplified) != op->getResult(0))
    return simplified;
  return foldWithScalarKernel(op, operands);
}

struct NoNeutral {
  bool match(Attribute) const { return false; }
};

#define INT_BINARY(Class, name, Family, expression, hazards, identities, ...)                                \
  OpFoldResult Class::fold(FoldAdaptor adaptor) {                                                            \
    return orFoldConstants(identities(*this, adaptor.getRhs()), *this, adaptor.getOperands());               \
  }
#define FLOAT_BINARY(Class, name, expression, neutral, ...)                                                  \
  OpFoldResult Class::fold(FoldAdaptor adaptor) {                                                            \
    return orFoldConstants(matchPattern(adaptor.getRhs(), neutral) ? getLhs() : Value(), *this,              \
                           adaptor.getOperands());                                                           \
  }
#define CAST(Class, name, kind, expression, hazards, identities)                                             \
  OpFoldResult Class::fold(FoldAdaptor adaptor) {                                                            \
    OpFoldResult simplified = identities(*this);                                                             \
    return simplified ? simplified : foldWithScalarKernel(*this, adaptor.getOperands());                     \
  }
#include "minir/Dialect/Arith/IR/ArithOps.def"

OpFoldResult NegFOp::fold(FoldAdaptor adaptor) { return foldWithScalarKernel(*this, adaptor.getOperands()); }

// Comparisons and select.

/// The predicate that gives the same answer with the operands exchanged.
static CmpIPredicate mirrorPredicate(CmpIPredicate predicate) {
  using enum CmpIPredicate;
  constexpr CmpIPredicate mirror[] = {eq, ne, sgt, sge, slt, sle, ugt, uge, ult, ule};
  return mirror[int(predicate)];
}

OpFoldResult CmpIOp::fold(FoldAdaptor adaptor) {
  CmpIPredicate predicate = getPredicate();
  if (getLhs() == getRhs())
    return getIntegerOrSplat(getType(), applyCmpPredicate(predicate, APInt(), APInt()));

  // For a bool b, all of b != 0, ext(b) != 0 and b == 1 are b.
  if (predicate == CmpIPredicate::ne && isInteger(adaptor.getRhs(), &APInt::isZero)) {
    Operation *producer = getLhs().getDefiningOp();
    Value source = isa_and_present<ExtSIOp, ExtUIOp>(producer) ? producer->getOperand(0) : getLhs();
    if (source.getType() == getType())
      return orFoldConstants(source, *this, adaptor.getOperands());
  }
  if (predicate == CmpIPredicate::eq && isInteger(adaptor.getRhs(), &APInt::isOne) &&
      getLhs().getType() == getType())
    return orFoldConstants(getLhs(), *this, adaptor.getOperands());

  if (adaptor.getLhs() && !adaptor.getRhs()) {
    setPredicate(mirrorPredicate(predicate));
    getOperation()->setOperands({getRhs(), getLhs()});
    return getResult();
  }
  return foldWithScalarKernel(*this, adaptor.getOperands());
}

OpFoldResult CmpFOp::fold(FoldAdaptor adaptor) {
  // One NaN decides, whatever the other operand is.
  for (Attribute operand : adaptor.getOperands())
    if (APFloat value(0.0); matchPattern(operand, m_ConstantFloat(&value)) && value.isNaN())
      return getIntegerOrSplat(getType(), applyCmpPredicate(getPredicate(), value, value));
  return foldWithScalarKernel(*this, adaptor.getOperands());
}

static Value simplifySelect(SelectOp op, SelectOp::FoldAdaptor adaptor) {
  Value ifTrue = op.getTrueValue(), ifFalse = op.getFalseValue();
  if (ifTrue == ifFalse || isInteger(adaptor.getCondition(), &APInt::isOne))
    return ifTrue;
  if (isInteger(adaptor.getCondition(), &APInt::isZero))
    return ifFalse;
  if (op.getType() == op.getCondition().getType() && isInteger(adaptor.getTrueValue(), &APInt::isOne) &&
      isInteger(adaptor.getFalseValue(), &APInt::isZero))
    return op.getCondition();

  // a == b ? a : b is b, and a != b ? a : b is a.
  auto compare = op.getCondition().getDefiningOp<CmpIOp>();
  if (compare && (compare.getOperands() == ValueRange{ifTrue, ifFalse} ||
                  compare.getOperands() == ValueRange{ifFalse, ifTrue}))
    return compare.getPredicate() == CmpIPredicate::eq   ? ifFalse
           : compare.getPredicate() == CmpIPredicate::ne ? ifTrue
                                                         : Value();
  return {};
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  return orFoldConstants(simplifySelect(*this, adaptor), *this, adaptor.getOperands());
}

// The ops with two results.

static LogicalResult foldToPair(OpFoldResult first, OpFoldResult second,
                                SmallVectorImpl<OpFoldResult> &results) {
  if (first && second)
    results.append({first, second});
  return success(first && second);
}

static LogicalResult foldPairOfConstants(Operation *op, ArrayRef<Attribute> operands,
                                         SmallVectorImpl<OpFoldResult> &results) {
  return foldToPair(foldWithScalarKernel(op, operands, 0), foldWithScalarKernel(op, operands, 1), results);
}

LogicalResult AddUIExtendedOp::fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (isInteger(adaptor.getRhs(), &APInt::isZero) && getLhs() != getSum())
    return foldToPair(getLhs(), getIntegerOrSplat(getOverflow().getType(), 0), results);
  return foldPairOfConstants(*this, adaptor.getOperands(), results);
}

LogicalResult ExtendedMulOp::fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results) {
  if (isInteger(adaptor.getRhs(), &APInt::isZero))
    return foldToPair(adaptor.getRhs(), adaptor.getRhs(), results);
  if (isa<MulUIExtendedOp>(*this) && isInteger(adaptor.getRhs(), &APInt::isOne) &&
      getLhs().getDefiningOp() != *this)
    return foldToPair(getLhs(), getIntegerOrSplat(getHigh().getType(), 0), results);
  return foldPairOfConstants(*this, adaptor.getOperands(), results);
}

} // namespace minir::arith
