// Bounds on integers, and the interface by which an op passes them on.
//
// An integer has no sign of its own, so a range bounds both readings of it. For an i8:
//
//   the values      as unsigned     as signed
//   3 to 9          [3, 9]          [3, 9]
//   -1 to 1         [0, 255]        [-1, 1]
//   127 to 129      [127, 129]      [-128, 127]
#pragma once

#include "minir/IR/OpDefinition.h"
#include "minir/Support/APInt.h"

namespace minir {

/// The bounds are inclusive. A range of width 0 stands for what is no integer of at most 64 bits.
class ConstantIntRanges {
public:
  ConstantIntRanges(const APInt &umin, const APInt &umax, const APInt &smin, const APInt &smax)
      : leastUnsigned(umin), mostUnsigned(umax), leastSigned(smin), mostSigned(smax) {}
  static ConstantIntRanges maxRange(unsigned width);
  static ConstantIntRanges constant(const APInt &value) { return {value, value, value, value}; }
  /// These derive the bounds of the other reading.
  static ConstantIntRanges fromSigned(const APInt &smin, const APInt &smax);
  static ConstantIntRanges fromUnsigned(const APInt &umin, const APInt &umax);
  static ConstantIntRanges range(const APInt &min, const APInt &max, bool isSigned) {
    return isSigned ? fromSigned(min, max) : fromUnsigned(min, max);
  }
  /// The width of the ranges of a type, or of its elements.
  static unsigned getStorageBitwidth(Type type);

  const APInt &umin() const { return leastUnsigned; }
  const APInt &umax() const { return mostUnsigned; }
  const APInt &smin() const { return leastSigned; }
  const APInt &smax() const { return mostSigned; }
  unsigned getBitWidth() const { return leastUnsigned.getBitWidth(); }
  std::optional<APInt> getConstantValue() const;
  bool operator==(const ConstantIntRanges &) const = default;

  ConstantIntRanges rangeUnion(const ConstantIntRanges &other) const;
  ConstantIntRanges intersection(const ConstantIntRanges &other) const;

private:
  APInt leastUnsigned, mostUnsigned, leastSigned, mostSigned;
};

/// A range, or "not reached yet": the fact of IntegerRangeAnalysis.
class IntegerValueRange {
public:
  IntegerValueRange(ConstantIntRanges range) : range(range) {}
  IntegerValueRange(std::optional<ConstantIntRanges> range = std::nullopt) : range(range) {}
  static IntegerValueRange getMaxRange(Value value);

  bool isUninitialized() const { return !range; }
  const ConstantIntRanges &getValue() const;
  bool operator==(const IntegerValueRange &) const = default;
  void print(raw_ostream &os) const;

  static IntegerValueRange join(const IntegerValueRange &a, const IntegerValueRange &b);
  /// Each bound that `next` goes beyond jumps to the end of the type: [0, 3] and [0, 4] give [0, max].
  static IntegerValueRange widen(const IntegerValueRange &old, const IntegerValueRange &next);

private:
  std::optional<ConstantIntRanges> range;
};

raw_ostream &operator<<(raw_ostream &os, const ConstantIntRanges &range);
raw_ostream &operator<<(raw_ostream &os, const IntegerValueRange &range);

using SetIntRangeFn = function_ref<void(Value, const ConstantIntRanges &)>;
using SetIntLatticeFn = function_ref<void(Value, const IntegerValueRange &)>;

/// Given a range for each operand, the op reports those of its results, and of its regions' arguments if it
/// can. It defines one of the two methods; the second is also called while an operand has not been reached.
struct InferIntRangeInterface : OpInterface<InferIntRangeInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((void, inferResultRanges, ArrayRef<ConstantIntRanges>, SetIntRangeFn),
                (void, inferResultRangesFromOptional, ArrayRef<IntegerValueRange>, SetIntLatticeFn));
  void inferResultRangesByDefault(ArrayRef<ConstantIntRanges> operands, SetIntRangeFn setRange) const;
  void inferResultRangesFromOptionalByDefault(ArrayRef<IntegerValueRange> operands,
                                              SetIntLatticeFn setRange) const;
};

} // namespace minir
