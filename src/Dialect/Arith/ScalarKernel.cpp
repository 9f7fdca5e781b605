// Finding an op's kernel, testing for its hazards, and folding constants with it.
#include "minir/Dialect/Arith/IR/ScalarKernel.h"

#include "Support/Int128.h"
#include "minir/IR/TypeUtilities.h"

#include <math.h>

namespace minir {

std::optional<ScalarType> ScalarType::get(Type type) {
  Type element = isa<BaseMemRefType>(type) ? type : getElementTypeOrSelf(type);
  if (auto floatType = dyn_cast<FloatType>(element))
    return ScalarType{floatType.getWidth(), &floatType.getFloatSemantics()};
  if (element.isIndex())
    return ScalarType{IndexType::kInternalStorageBitWidth};
  if (element.isInteger() && element.getIntOrFloatBitWidth() <= APInt::maxWidth)
    return ScalarType{element.getIntOrFloatBitWidth()};
  return std::nullopt;
}

std::optional<ScalarKernel> ScalarKernel::get(Operation *op) {
  const auto *entry = op->getInfo().findInterface(TypeID::get<HasScalarKernel>());
  if (!entry)
    return std::nullopt;
  std::optional<ScalarType> first = ScalarType::get(op->getOperands().front().getType()),
                            last = ScalarType::get(op->getOperands().back().getType()),
                            result = ScalarType::get(op->getResult(0).getType());
  if (!first || !last || !result)
    return std::nullopt;

  const auto &row = *static_cast<const HasScalarKernel::Row *>(entry->second);
  ScalarKernel kernel = {row.evaluate, *first, *last, *result, /*mode=*/0, row.hazards};
  if (!op->getAttrSlots().empty())
    if (auto mode = dyn_cast_or_null<IntegerAttr>(op->getAttrSlots().front()))
      kernel.mode = mode.getInt();
  return kernel;
}

bool ScalarKernel::testHazards(unsigned among, const uint64_t *operands) const {
  if (among & (hazard::SignedMisfit | hazard::UnsignedMisfit)) {
    bool isSigned = among & hazard::SignedMisfit;
    double whole = trunc(firstOperand.format->decode(operands[0]));
    double limit = ldexp(1, int(result.width) - isSigned);
    return !(whole < limit && whole >= (isSigned ? -limit : 0));
  }
  APInt a(firstOperand.width, operands[0]), b(lastOperand.width, operands[1]);
  return ((among & hazard::ZeroDivisor) && b.isZero()) ||
         ((among & hazard::QuotientOverflow) && a.isMinSignedValue() && b.isAllOnes()) ||
         ((among & hazard::OversizedShift) && b.uge(b.getBitWidth())) ||
         ((among & hazard::ZeroToNegativePower) && a.isZero() && b.isNegative());
}

/// The arithmetic is modulo 2^128, which is wide enough.
bool ScalarKernel::wraps(const uint64_t *operands, uint64_t bits, bool isSigned) const {
  auto widen = [isSigned](uint64_t narrow, ScalarType type) {
    return isSigned ? Int128(SignExtend64(narrow, type.width)) : Int128(narrow);
  };
  Int128 a = widen(operands[0], firstOperand), actual = widen(bits, result);
  switch (hazards & hazard::OnlyWithFlags) {
  case hazard::WrappedSum:
    return actual != a + widen(operands[1], lastOperand);
  case hazard::WrappedDifference:
    return actual != a - widen(operands[1], lastOperand);
  case hazard::WrappedProduct:
    return actual != a * widen(operands[1], lastOperand);
  case hazard::WrappedShift:
    return actual != a << operands[1];
  case hazard::LostBits:
    return actual != a;
  default:
    return false;
  }
}

/// Element `index` of a constant. A number stands for every element.
static uint64_t getConstantBits(Attribute constant, size_t index) {
  if (auto integer = dyn_cast<IntegerAttr>(constant))
    return integer.getValue().getZExtValue();
  if (auto real = dyn_cast<FloatAttr>(constant))
    return real.getBits();
  return cast<DenseElementsAttr>(constant).getElementBits(index);
}

Attribute foldWithScalarKernel(Operation *op, ArrayRef<Attribute> operands, unsigned resultNumber) {
  for (Attribute operand : operands)
    if (!isa_and_present<IntegerAttr, FloatAttr, DenseElementsAttr>(operand))
      return {};
  std::optional<ScalarKernel> kernel = ScalarKernel::get(op);
  if (!kernel)
    return {};

  uint64_t inputs[ScalarKernel::kMaxOperands], outputs[ScalarKernel::kMaxResults];
  auto evaluateAt = [&](size_t index) {
    for (size_t i = 0; i < operands.size(); ++i)
      inputs[i] = getConstantBits(operands[i], index);
    return (*kernel)(inputs, outputs);
  };
  const uint64_t &output = outputs[resultNumber];

  Type type = op->getResult(resultNumber).getType();
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    if (!evaluateAt(0))
      return {};
    return type.isFloat() ? Attribute(FloatAttr::getFromBits(type, output))
                          : IntegerAttr::get(type, int64_t(output));
  }

  std::optional<int64_t> numElements = shaped.tryGetNumElements();
  if (!numElements)
    return {};
  int64_t numToEvaluate = std::min<int64_t>(*numElements, 1);
  for (Attribute operand : operands)
    if (auto dense = dyn_cast<DenseElementsAttr>(operand); dense && !dense.isSplat())
      numToEvaluate = *numElements;

  size_t elementSize = DenseElementsAttr::getElementByteSize(shaped.getElementType());
  SmallVector<char> bytes(numToEvaluate * elementSize);
  for (int64_t index = 0; index < numToEvaluate; ++index) {
    if (!evaluateAt(index))
      return {};
    std::memcpy(bytes.data() + index * elementSize, &output, elementSize);
  }
  return DenseElementsAttr::getFromRawBuffer(shaped, bytes);
}

} // namespace minir
