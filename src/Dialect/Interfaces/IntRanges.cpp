// Making and merging ranges of integers.
#include "minir/Dialect/Interfaces/InferIntRangeInterface.h"
#include "minir/IR/BuiltinTypes.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir {

ConstantIntRanges ConstantIntRanges::maxRange(unsigned width) {
  return {APInt::getMinValue(width), APInt::getMaxValue(width), APInt::getSignedMinValue(width),
          APInt::getSignedMaxValue(width)};
}

// Both readings put the numbers in one order as long as the top bit stays the same.

ConstantIntRanges ConstantIntRanges::fromSigned(const APInt &smin, const APInt &smax) {
  ConstantIntRanges all = maxRange(smin.getBitWidth());
  if (smin.isNegative() == smax.isNegative())
    return {smin, smax, smin, smax};
  return {all.umin(), all.umax(), smin, smax};
}

ConstantIntRanges ConstantIntRanges::fromUnsigned(const APInt &umin, const APInt &umax) {
  ConstantIntRanges all = maxRange(umin.getBitWidth());
  if (umin.isNegative() == umax.isNegative())
    return {umin, umax, umin, umax};
  return {umin, umax, all.smin(), all.smax()};
}

unsigned ConstantIntRanges::getStorageBitwidth(Type type) {
  type = getElementTypeOrSelf(type);
  if (type.isIndex())
    return 64;
  auto integer = dyn_cast<IntegerType>(type);
  return integer && integer.getWidth() <= APInt::maxWidth ? integer.getWidth() : 0;
}

std::optional<APInt> ConstantIntRanges::getConstantValue() const {
  if (getBitWidth() != 0 && umin() == umax())
    return umin();
  if (getBitWidth() != 0 && smin() == smax())
    return smin();
  return std::nullopt;
}

ConstantIntRanges ConstantIntRanges::rangeUnion(const ConstantIntRanges &other) const {
  if (getBitWidth() != other.getBitWidth())
    return maxRange(0);
  return {APIntOps::umin(umin(), other.umin()), APIntOps::umax(umax(), other.umax()),
          APIntOps::smin(smin(), other.smin()), APIntOps::smax(smax(), other.smax())};
}

ConstantIntRanges ConstantIntRanges::intersection(const ConstantIntRanges &other) const {
  if (getBitWidth() != other.getBitWidth())
    return maxRange(0);
  return {APIntOps::umax(umin(), other.umin()), APIntOps::umin(umax(), other.umax()),
          APIntOps::smax(smin(), other.smin()), APIntOps::smin(smax(), other.smax())};
}

raw_ostream &operator<<(raw_ostream &os, const ConstantIntRanges &range) {
  return os << "unsigned : [" << range.umin().getZExtValue() << ", " << range.umax().getZExtValue()
            << "] signed : [" << range.smin() << ", " << range.smax() << ']';
}

IntegerValueRange IntegerValueRange::getMaxRange(Value value) {
  return ConstantIntRanges::maxRange(ConstantIntRanges::getStorageBitwidth(value.getType()));
}

const ConstantIntRanges &IntegerValueRange::getValue() const {
  if (!range)
    reportFatalError("this value has no range yet: ask isUninitialized() first");
  return *range;
}

IntegerValueRange IntegerValueRange::join(const IntegerValueRange &a, const IntegerValueRange &b) {
  if (!a.range || !b.range)
    return a.range ? a : b;
  return a.range->rangeUnion(*b.range);
}

IntegerValueRange IntegerValueRange::widen(const IntegerValueRange &old, const IntegerValueRange &next) {
  if (!old.range || !next.range || old.range->getBitWidth() != next.range->getBitWidth())
    return join(old, next);
  const ConstantIntRanges &was = *old.range, &is = *next.range;
  ConstantIntRanges all = ConstantIntRanges::maxRange(was.getBitWidth());
  return ConstantIntRanges(is.umin().ult(was.umin()) ? all.umin() : was.umin(),
                           is.umax().ugt(was.umax()) ? all.umax() : was.umax(),
                           is.smin().slt(was.smin()) ? all.smin() : was.smin(),
                           is.smax().sgt(was.smax()) ? all.smax() : was.smax());
}

void IntegerValueRange::print(raw_ostream &os) const {
  if (range)
    os << *range;
  else
    os << "None";
}

raw_ostream &operator<<(raw_ostream &os, const IntegerValueRange &range) {
  range.print(os);
  return os;
}

void InferIntRangeInterface::inferResultRangesByDefault(ArrayRef<ConstantIntRanges> operands,
                                                        SetIntRangeFn setRange) const {
  // If the op has the other default too, each would call the other for ever.
  static thread_local Operation *asking = nullptr;
  if (asking == getOperation())
    reportFatalError("'" + getOperation()->getName().getStringRef().str() +
                     "' lists InferIntRangeInterface, and must define inferResultRanges");
  Operation *outer = std::exchange(asking, getOperation());
  SmallVector<IntegerValueRange> facts(operands.begin(), operands.end());
  auto setIfKnown = [&](Value value, const IntegerValueRange &fact) {
    if (!fact.isUninitialized())
      setRange(value, fact.getValue());
  };
  inferResultRangesFromOptional(ArrayRef<IntegerValueRange>(facts), SetIntLatticeFn(setIfKnown));
  asking = outer;
}

void InferIntRangeInterface::inferResultRangesFromOptionalByDefault(ArrayRef<IntegerValueRange> operands,
                                                                    SetIntLatticeFn setRange) const {
  SmallVector<ConstantIntRanges, 3> ranges;
  for (const IntegerValueRange &operand : operands) {
    if (operand.isUninitialized())
      return;
    ranges.push_back(operand.getValue());
  }
  auto set = [&](Value value, const ConstantIntRanges &range) { setRange(value, range); };
  inferResultRanges(ArrayRef<ConstantIntRanges>(ranges), SetIntRangeFn(set));
}

} // namespace minir
