// Converting between the stored and the mixed form of a list of sizes.
#include "minir/Dialect/Utils/StaticValueUtils.h"

#include "minir/IR/Matchers.h"

namespace minir {

std::optional<int64_t> getConstantIntValue(OpFoldResult entry) {
  Value value = dyn_cast<Value>(entry);
  auto integer = dyn_cast<IntegerAttr>(value ? getConstantValue(value) : dyn_cast<Attribute>(entry));
  return integer ? std::optional(integer.getInt()) : std::nullopt;
}

std::optional<SmallVector<int64_t>> getConstantIntValues(ArrayRef<OpFoldResult> entries) {
  SmallVector<int64_t> numbers;
  for (OpFoldResult entry : entries) {
    std::optional<int64_t> number = getConstantIntValue(entry);
    if (!number)
      return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

bool areAllConstantIntValue(ArrayRef<OpFoldResult> entries, int64_t value) {
  for (OpFoldResult entry : entries)
    if (!isConstantIntValue(entry, value))
      return false;
  return true;
}

bool isEqualConstantIntOrValue(OpFoldResult a, OpFoldResult b) {
  std::optional<int64_t> number = getConstantIntValue(a);
  return number ? isConstantIntValue(b, *number) : a == b;
}

bool isEqualConstantIntOrValueArray(ArrayRef<OpFoldResult> a, ArrayRef<OpFoldResult> b) {
  if (a.size() != b.size())
    return false;
  for (size_t i = 0; i < a.size(); ++i)
    if (!isEqualConstantIntOrValue(a[i], b[i]))
      return false;
  return true;
}

OpFoldResult getAsOpFoldResult(Value value) {
  Attribute constant = value ? getConstantValue(value) : Attribute();
  return constant ? OpFoldResult(constant) : OpFoldResult(value);
}

SmallVector<OpFoldResult> getAsOpFoldResult(ValueRange values) {
  SmallVector<OpFoldResult> entries;
  for (Value value : values)
    entries.push_back(getAsOpFoldResult(value));
  return entries;
}

OpFoldResult getAsIndexOpFoldResult(MLIRContext *context, int64_t value) {
  return IntegerAttr::get(IndexType::get(context), value);
}

SmallVector<OpFoldResult> getAsIndexOpFoldResult(MLIRContext *context, ArrayRef<int64_t> values) {
  SmallVector<OpFoldResult> entries;
  for (int64_t value : values)
    entries.push_back(getAsIndexOpFoldResult(context, value));
  return entries;
}

SmallVector<OpFoldResult> getMixedValues(ArrayRef<int64_t> staticValues, ValueRange dynamicValues,
                                         MLIRContext *context) {
  SmallVector<OpFoldResult> entries;
  entries.reserve(staticValues.size());
  size_t nextDynamic = 0;
  for (int64_t value : staticValues)
    entries.push_back(ShapedType::isDynamic(value) ? dynamicValues[nextDynamic++]
                                                   : getAsIndexOpFoldResult(context, value));
  return entries;
}

void dispatchIndexOpFoldResult(OpFoldResult entry, SmallVectorImpl<Value> &dynamicValues,
                               SmallVectorImpl<int64_t> &staticValues) {
  Value value = dyn_cast<Value>(entry);
  if (value)
    dynamicValues.push_back(value);
  staticValues.push_back(value ? ShapedType::kDynamic : cast<IntegerAttr>(cast<Attribute>(entry)).getInt());
}

void dispatchIndexOpFoldResults(ArrayRef<OpFoldResult> entries, SmallVectorImpl<Value> &dynamicValues,
                                SmallVectorImpl<int64_t> &staticValues) {
  for (OpFoldResult entry : entries)
    dispatchIndexOpFoldResult(entry, dynamicValues, staticValues);
}

std::pair<SmallVector<int64_t>, SmallVector<Value>> decomposeMixedValues(ArrayRef<OpFoldResult> entries) {
  std::pair<SmallVector<int64_t>, SmallVector<Value>> parts;
  dispatchIndexOpFoldResults(entries, parts.second, parts.first);
  return parts;
}

LogicalResult foldDynamicIndexList(SmallVectorImpl<OpFoldResult> &entries, bool onlyNonNegative,
                                   bool onlyNonZero) {
  bool changed = false;
  for (OpFoldResult &entry : entries) {
    std::optional<int64_t> number = isa<Value>(entry) ? getConstantIntValue(entry) : std::nullopt;
    if (!number || ShapedType::isDynamic(*number) || (onlyNonNegative && *number < 0) ||
        (onlyNonZero && *number == 0))
      continue;
    entry = getAsIndexOpFoldResult(entry.getContext(), *number);
    changed = true;
  }
  return success(changed);
}

LogicalResult verifyListOfOperandsOrIntegers(Operation *op, StringRef name, unsigned numEntries,
                                             ArrayRef<int64_t> staticValues, ValueRange dynamicValues) {
  if (staticValues.size() != numEntries)
    return op->emitOpError() << "expected " << numEntries << " " << name << " values, got "
                             << staticValues.size();
  size_t numDynamic = 0;
  for (int64_t value : staticValues)
    numDynamic += ShapedType::isDynamic(value);
  if (dynamicValues.size() != numDynamic)
    return op->emitOpError() << "expected " << numDynamic << " dynamic " << name << " values, got "
                             << dynamicValues.size();
  return success();
}

} // namespace minir
