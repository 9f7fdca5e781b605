// What each integer op does to ranges.
//
// Most ops are monotonic in each operand while nothing overflows, so their extremes lie at the corners:
//
//   [2, 5] * [-3, 4]      2 * -3 = -6     2 * 4 = 8     5 * -3 = -15     5 * 4 = 20       gives [-15, 20]
//
// A rule may leave out operands on which the op has no result, such as a divisor of 0: any range is right
// then.
#include "Dialect/Arith/Ranges.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Interfaces/InferIntRangeInterface.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/STLExtras.h"

namespace minir::arith::range_rules {
namespace {

using Range = ConstantIntRanges;

/// An op, the ranges of its first and last operands, and the width of its result.
struct Inputs {
  Operation *op;
  ArrayRef<Range> all;
  Range a, b;
  unsigned width;
};

/// One reading of a range.
struct Bounds {
  APInt least, most;
};
Bounds read(const Range &range, bool isSigned) {
  return isSigned ? Bounds{range.smin(), range.smax()} : Bounds{range.umin(), range.umax()};
}

/// What both ranges say. They contradict each other only if the value is always poison.
Range combine(const Range &a, const Range &b) {
  Range both = a.intersection(b);
  return both.umin().ugt(both.umax()) || both.smin().sgt(both.smax()) ? a : both;
}

/// Lets each reading profit from the other.
Range tighten(const Range &range) {
  return combine(combine(range, Range::fromSigned(range.smin(), range.smax())),
                 Range::fromUnsigned(range.umin(), range.umax()));
}

/// `compute` gives nothing where it overflows.
Range overCorners(Bounds a, Bounds b, bool isSigned,
                  function_ref<std::optional<APInt>(APInt, APInt)> compute) {
  std::optional<Range> corners;
  for (APInt x : {a.least, a.most}) {
    for (APInt y : {b.least, b.most}) {
      std::optional<APInt> corner = compute(x, y);
      if (!corner)
        return Range::maxRange(x.getBitWidth());
      corners = corners.value_or(Range::constant(*corner)).rangeUnion(Range::constant(*corner));
    }
  }
  Bounds bounds = read(*corners, isSigned);
  return Range::range(bounds.least, bounds.most, isSigned);
}

// Sums, differences and products.

enum class Wrapping { Add, Subtract, Multiply };

/// With `isPoison`, a result that overflows counts as the nearest that does not.
std::optional<APInt> computeWrapping(Wrapping kind, APInt x, APInt y, bool isSigned, bool isPoison) {
  bool overflows = false, isTooSmall = isSigned && x.isNegative();
  APInt result;
  if (kind == Wrapping::Add) {
    result = isSigned ? x.sadd_ov(y, overflows) : x.uadd_ov(y, overflows);
  } else if (kind == Wrapping::Subtract) {
    result = isSigned ? x.ssub_ov(y, overflows) : x.usub_ov(y, overflows);
    isTooSmall |= !isSigned;
  } else {
    result = isSigned ? x.smul_ov(y, overflows) : x.umul_ov(y, overflows);
    isTooSmall = isSigned && x.isNegative() != y.isNegative();
  }
  if (!overflows)
    return result;
  if (!isPoison)
    return std::nullopt;
  Bounds ends = read(Range::maxRange(x.getBitWidth()), isSigned);
  return isTooSmall ? ends.least : ends.most;
}

template <Wrapping Kind> Range wrap(const Inputs &in) {
  auto flagged = dyn_cast<WrappingOp>(in.op);
  auto inReading = [&](bool isSigned, bool isPoison) {
    return overCorners(read(in.a, isSigned), read(in.b, isSigned), isSigned,
                       [&](APInt x, APInt y) { return computeWrapping(Kind, x, y, isSigned, isPoison); });
  };
  return combine(inReading(/*isSigned=*/true, flagged && flagged.hasNoSignedWrap()),
                 inReading(/*isSigned=*/false, flagged && flagged.hasNoUnsignedWrap()));
}

// Divisions and shifts. The op's own kernel computes the corners.

std::optional<APInt> runKernel(const Inputs &in, APInt x, APInt y) {
  uint64_t operands[] = {x.getZExtValue(), y.getZExtValue()}, result = 0;
  if (!(*ScalarKernel::get(in.op))(operands, &result))
    return std::nullopt;
  return APInt(in.width, result);
}

Range overKernel(const Inputs &in, Bounds second, bool isSigned) {
  return overCorners(read(in.a, isSigned), second, isSigned,
                     [&](APInt x, APInt y) { return runKernel(in, x, y); });
}

Range divideUnsigned(const Inputs &in) {
  return overKernel(in, {APIntOps::umax(in.b.umin(), APInt(in.width, 1)), in.b.umax()}, /*isSigned=*/false);
}

/// A quotient jumps where the divisor passes 0, so each side has corners of its own.
Range divideSigned(const Inputs &in) {
  APInt least = in.b.smin(), most = in.b.smax();
  if (least.isNegative() && most.isStrictlyPositive())
    return overKernel(in, {least, APInt::getAllOnes(in.width)}, /*isSigned=*/true)
        .rangeUnion(overKernel(in, {APInt(in.width, 1), most}, /*isSigned=*/true));
  return overKernel(in, {least.isZero() ? least + 1 : least, most.isZero() ? most - 1 : most},
                    /*isSigned=*/true);
}

Bounds getShifts(const Inputs &in) {
  APInt limit(in.width, in.width - 1);
  return {APIntOps::umin(in.b.umin(), limit), APIntOps::umin(in.b.umax(), limit)};
}

template <bool IsSigned> Range shiftRight(const Inputs &in) {
  return overKernel(in, getShifts(in), IsSigned);
}

Range shiftLeft(const Inputs &in) {
  auto inReading = [&](bool isSigned) {
    return overCorners(read(in.a, isSigned), getShifts(in), isSigned, [&](APInt x, APInt y) {
      APInt shifted = x.shl(y), back = isSigned ? shifted.ashr(y) : shifted.lshr(y);
      return back == x ? std::optional(shifted) : std::nullopt;
    });
  };
  return combine(inReading(true), inReading(false));
}

/// The remainders of unsigned numbers. They keep their order while the quotient stays the same.
Bounds getRemainders(Bounds a, Bounds divisor) {
  if (divisor.most.isZero() || a.most.ult(divisor.least))
    return a;
  if (divisor.least == divisor.most && a.least.udiv(divisor.most) == a.most.udiv(divisor.most))
    return {a.least.urem(divisor.most), a.most.urem(divisor.most)};
  return {APInt::getZero(a.most.getBitWidth()), APIntOps::umin(a.most, divisor.most - 1)};
}

Range remainUnsigned(const Inputs &in) {
  Bounds bounds = getRemainders(read(in.a, false), read(in.b, false));
  return Range::fromUnsigned(bounds.least, bounds.most);
}

/// The remainder has the sign of the dividend, and the size of the remainder of the two sizes.
Range remainSigned(const Inputs &in) {
  APInt zero = APInt::getZero(in.width), first = in.b.smin().abs(), last = in.b.smax().abs();
  bool hasOneSign = in.b.smin().isNegative() == in.b.smax().isNegative();
  Bounds divisor = {hasOneSign ? APIntOps::umin(first, last) : zero, APIntOps::umax(first, last)};
  Bounds below = getRemainders({-APIntOps::smin(in.a.smax(), zero), -in.a.smin()}, divisor);
  Bounds above = getRemainders({APIntOps::smax(in.a.smin(), zero), in.a.smax()}, divisor);
  return Range::fromSigned(in.a.smin().isNegative() ? -below.most : above.least,
                           in.a.smax().isNegative() ? -below.least : above.most);
}

// Bits.

/// The bits that all values of the range have, and those that some may have. From 0b0100 to 0b0110, these are
/// 0b0100 and 0b0111: the top bits that the two ends share are certain.
Bounds getBits(const Range &range) {
  APInt open = APInt::getLowBitsSet(range.getBitWidth(), (range.umin() ^ range.umax()).getActiveBits());
  return {range.umin() & ~open, range.umax() | open};
}

Range andBits(const Inputs &in) {
  Bounds a = getBits(in.a), b = getBits(in.b);
  return Range::fromUnsigned(a.least & b.least,
                             APIntOps::umin(a.most & b.most, APIntOps::umin(in.a.umax(), in.b.umax())));
}

Range orBits(const Inputs &in) {
  Bounds a = getBits(in.a), b = getBits(in.b);
  return Range::fromUnsigned(APIntOps::umax(a.least | b.least, APIntOps::umax(in.a.umin(), in.b.umin())),
                             a.most | b.most);
}

Range xorBits(const Inputs &in) {
  Bounds a = getBits(in.a), b = getBits(in.b);
  APInt open = (a.least ^ a.most) | (b.least ^ b.most), certain = (a.least ^ b.least) & ~open;
  return Range::fromUnsigned(certain, certain | open);
}

// Choices and casts.

template <bool IsSigned> Range pickExtreme(const Inputs &in) {
  return combine(overKernel(in, read(in.b, IsSigned), IsSigned), in.a.rangeUnion(in.b));
}

Range pickByCondition(const Inputs &in) {
  if (std::optional<APInt> condition = in.a.getConstantValue())
    return in.all[condition->isOne() ? 1 : 2];
  return in.all[1].rangeUnion(in.all[2]);
}

Range compare(const Inputs &in) {
  auto predicate = CmpIPredicate(ScalarKernel::get(in.op)->mode);
  if (in.op->getOperand(0) == in.op->getOperand(1))
    return Range::constant(*runKernel(in, in.a.umin(), in.a.umin()));
  if (predicate == CmpIPredicate::eq || predicate == CmpIPredicate::ne) {
    Range shared = in.a.intersection(in.b);
    bool areApart = shared.umin().ugt(shared.umax()) || shared.smin().sgt(shared.smax());
    return areApart ? Range::constant(APInt(1, predicate == CmpIPredicate::ne)) : Range::maxRange(1);
  }
  // An ordering is decided if the two corners that are furthest apart agree.
  bool isSigned = predicate < CmpIPredicate::ult;
  Bounds a = read(in.a, isSigned), b = read(in.b, isSigned);
  std::optional<APInt> one = runKernel(in, a.least, b.most);
  return one == runKernel(in, a.most, b.least) ? Range::constant(*one) : Range::maxRange(1);
}

/// Cutting off top bits keeps the order of a range that is short enough not to wrap around.
Range truncate(const Inputs &in) {
  Range result = Range::maxRange(in.width);
  for (bool fromSigned : {false, true}) {
    Bounds bounds = read(in.a, fromSigned);
    if (!(bounds.most - bounds.least).isIntN(in.width))
      continue;
    APInt least = bounds.least.trunc(in.width), most = bounds.most.trunc(in.width);
    if (least.ule(most))
      result = combine(result, Range::fromUnsigned(least, most));
    if (least.sle(most))
      result = combine(result, Range::fromSigned(least, most));
  }
  return result;
}

template <bool IsSigned> Range resize(const Inputs &in) {
  if (in.width <= in.a.getBitWidth())
    return truncate(in);
  if (IsSigned)
    return Range::fromSigned(in.a.smin().sext(in.width), in.a.smax().sext(in.width));
  return Range::fromUnsigned(in.a.umin().zext(in.width), in.a.umax().zext(in.width));
}

Range readConstant(const Inputs &in) {
  Attribute value = getConstantValue(in.op);
  if (auto number = dyn_cast<IntegerAttr>(value))
    return Range::constant(number.getValue());
  auto elements = dyn_cast<DenseIntElementsAttr>(value);
  if (!elements || elements.size() == 0)
    return Range::maxRange(in.width);
  Range range = Range::constant(*elements.getValues<APInt>().begin());
  if (!elements.isSplat())
    for (APInt element : elements.getValues<APInt>())
      range = range.rangeUnion(Range::constant(element));
  return range;
}

struct Rule {
  StringRef inArith, inIndex;
  Range (*infer)(const Inputs &);
};

constexpr Rule kRules[] = {
    {"constant", "constant", readConstant},
    {"", "bool.constant", readConstant},
    {"addi", "add", wrap<Wrapping::Add>},
    {"subi", "sub", wrap<Wrapping::Subtract>},
    {"muli", "mul", wrap<Wrapping::Multiply>},
    {"cmpi", "cmp", compare},
    {"select", "", pickByCondition},
    {"divui", "divu", divideUnsigned},
    {"ceildivui", "ceildivu", divideUnsigned},
    {"divsi", "divs", divideSigned},
    {"ceildivsi", "ceildivs", divideSigned},
    {"floordivsi", "floordivs", divideSigned},
    {"remui", "remu", remainUnsigned},
    {"remsi", "rems", remainSigned},
    {"shli", "shl", shiftLeft},
    {"shrui", "shru", shiftRight<false>},
    {"shrsi", "shrs", shiftRight<true>},
    {"andi", "and", andBits},
    {"ori", "or", orBits},
    {"xori", "xor", xorBits},
    {"minui", "minu", pickExtreme<false>},
    {"maxui", "maxu", pickExtreme<false>},
    {"minsi", "mins", pickExtreme<true>},
    {"maxsi", "maxs", pickExtreme<true>},
    {"extui", "", resize<false>},
    {"extsi", "", resize<true>},
    {"trunci", "", truncate},
    {"index_castui", "castu", resize<false>},
    {"index_cast", "casts", resize<true>},
};

const Rule *findRule(OperationName name) {
  StringRef mnemonic = name.stripDialect();
  bool isArith = name.getDialectNamespace() == "arith";
  const Rule *rule =
      find_if(kRules, [&](const Rule &row) { return (isArith ? row.inArith : row.inIndex) == mnemonic; });
  return rule == std::end(kRules) ? nullptr : rule;
}

/// What the ops give for constants. It is exact even where a result wraps around.
std::optional<Range> evaluateConstants(const Inputs &in) {
  std::optional<APInt> x = in.a.getConstantValue(), y = in.b.getConstantValue();
  std::optional<APInt> result = in.all.size() == 2 && x && y ? runKernel(in, *x, *y) : std::nullopt;
  return result ? std::optional(Range::constant(*result)) : std::nullopt;
}

/// An op of the index dialect must be right for 32 bits too. So it is for numbers that are the same in both.
bool isSameIn32Bits(const Range &range) { return range.umax().isIntN(31); }

struct RangeModel : InferIntRangeInterface::ExternalModel<RangeModel, OpState> {
  void inferResultRanges(Operation *op, ArrayRef<Range> operands, SetIntRangeFn setRange) const {
    Value result = op->getResult(0);
    unsigned width = Range::getStorageBitwidth(result.getType());
    Range unknown = Range::maxRange(width);
    auto fitsType = [&](size_t i) {
      unsigned expected = Range::getStorageBitwidth(op->getOperand(i).getType());
      return expected != 0 && operands[i].getBitWidth() == expected;
    };
    if (width == 0 || !all_of(seq<size_t>(0, operands.size()), fitsType) ||
        isa<BaseMemRefType>(result.getType()) || (operands.size() == 2 && !ScalarKernel::get(op)))
      return setRange(result, unknown);

    Inputs in = {op, operands, unknown, unknown, width};
    if (!operands.empty()) {
      in.a = tighten(operands.front());
      in.b = tighten(operands.back());
    }
    std::optional<Range> exact = evaluateConstants(in);
    Range range = exact ? *exact : findRule(op->getName())->infer(in);
    bool dependsOnWidth = op->getName().getDialectNamespace() != "arith" && !operands.empty() &&
                          !(isSameIn32Bits(in.a) && isSameIn32Bits(in.b) && isSameIn32Bits(range));
    setRange(result, dependsOnWidth ? unknown : range);
  }
};

} // namespace
} // namespace minir::arith::range_rules

void minir::arith::attachRangeRules(Dialect &dialect) {
  bool isArith = dialect.getNamespace() == "arith";
  for (const range_rules::Rule &rule : range_rules::kRules)
    if (StringRef mnemonic = isArith ? rule.inArith : rule.inIndex; !mnemonic.empty())
      OperationName(dialect.getNamespace().str() + "." + mnemonic.str(), dialect.getContext())
          .attachInterface<range_rules::RangeModel>();
}
