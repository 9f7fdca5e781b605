// Sizes and offsets that are either numbers or SSA values.
//
// An op stores such a list in two parts: an array of numbers, with ShapedType::kDynamic in the places of the
// values, and the values as operands. Code prefers the "mixed" form, one OpFoldResult per entry.
#pragma once

#include "minir/IR/Builders.h"

namespace minir {

/// A loop or a slice along one dimension.
struct Range {
  OpFoldResult offset, size, stride;
};

/// The number in an integer attribute, or in the constant op that defines a value.
std::optional<int64_t> getConstantIntValue(OpFoldResult entry);
std::optional<SmallVector<int64_t>> getConstantIntValues(ArrayRef<OpFoldResult> entries);
inline bool isConstantIntValue(OpFoldResult entry, int64_t value) {
  return getConstantIntValue(entry) == value;
}
inline bool isZeroInteger(OpFoldResult entry) { return isConstantIntValue(entry, 0); }
inline bool isOneInteger(OpFoldResult entry) { return isConstantIntValue(entry, 1); }
bool areAllConstantIntValue(ArrayRef<OpFoldResult> entries, int64_t value);
/// Whether the two are the same number or the same SSA value.
bool isEqualConstantIntOrValue(OpFoldResult a, OpFoldResult b);
bool isEqualConstantIntOrValueArray(ArrayRef<OpFoldResult> a, ArrayRef<OpFoldResult> b);

/// The attribute of a constant, or else the value itself.
OpFoldResult getAsOpFoldResult(Value value);
SmallVector<OpFoldResult> getAsOpFoldResult(ValueRange values);
OpFoldResult getAsIndexOpFoldResult(MLIRContext *context, int64_t value);
SmallVector<OpFoldResult> getAsIndexOpFoldResult(MLIRContext *context, ArrayRef<int64_t> values);

/// From the stored form to the mixed one.
SmallVector<OpFoldResult> getMixedValues(ArrayRef<int64_t> staticValues, ValueRange dynamicValues,
                                         MLIRContext *context);
inline SmallVector<OpFoldResult> getMixedValues(ArrayRef<int64_t> staticValues, ValueRange dynamicValues,
                                                Builder &builder) {
  return getMixedValues(staticValues, dynamicValues, builder.getContext());
}

/// From the mixed form to the stored one, appending. A value stays a value even if it is constant.
void dispatchIndexOpFoldResult(OpFoldResult entry, SmallVectorImpl<Value> &dynamicValues,
                               SmallVectorImpl<int64_t> &staticValues);
void dispatchIndexOpFoldResults(ArrayRef<OpFoldResult> entries, SmallVectorImpl<Value> &dynamicValues,
                                SmallVectorImpl<int64_t> &staticValues);
std::pair<SmallVector<int64_t>, SmallVector<Value>> decomposeMixedValues(ArrayRef<OpFoldResult> entries);

/// Turns the values that are constants into attributes. Fails if there was none.
LogicalResult foldDynamicIndexList(SmallVectorImpl<OpFoldResult> &entries, bool onlyNonNegative = false,
                                   bool onlyNonZero = false);
inline LogicalResult foldDynamicOffsetSizeList(SmallVectorImpl<OpFoldResult> &entries) {
  return foldDynamicIndexList(entries, /*onlyNonNegative=*/true);
}
inline LogicalResult foldDynamicStrideList(SmallVectorImpl<OpFoldResult> &entries) {
  return foldDynamicIndexList(entries, /*onlyNonNegative=*/false, /*onlyNonZero=*/true);
}

/// Checks that a stored list has `numEntries` entries and one value for each dynamic one. `name` is for the
/// error.
LogicalResult verifyListOfOperandsOrIntegers(Operation *op, StringRef name, unsigned numEntries,
                                             ArrayRef<int64_t> staticValues, ValueRange dynamicValues);

/// How often a loop runs, if the three are constants and the step is positive.
inline std::optional<int64_t> constantTripCount(OpFoldResult lower, OpFoldResult upper, OpFoldResult step) {
  auto values = getConstantIntValues({lower, upper, step});
  if (!values || (*values)[2] <= 0)
    return std::nullopt;
  uint64_t from = (*values)[0], to = (*values)[1];
  return int64_t(from) < int64_t(to) ? divideCeil(to - from, (*values)[2]) : 0;
}

} // namespace minir
