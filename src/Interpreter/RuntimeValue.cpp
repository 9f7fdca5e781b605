// Arrays: their memory, and the positions of their elements.
#include "minir/Interpreter/RuntimeValue.h"

#include "IR/Print/Printer.h"
#include "minir/Dialect/Arith/IR/ScalarKernel.h"

#include <cstdlib>

namespace minir {

Array::Array(Type elementType, ArrayRef<int64_t> shape, int64_t numElements, Element uniform)
    : elementType(elementType), shape(shape.begin(), shape.end()), numElements(numElements),
      elementSize(DenseElementsAttr::getElementByteSize(elementType)),
      isComplex(isa<ComplexType>(elementType)), uniform(uniform) {
  Type partType = isComplex ? cast<ComplexType>(elementType).getElementType() : elementType;
  partMask = maskOfWidth(ScalarType::get(partType)->width);
}

LogicalResult Array::acquire(std::shared_ptr<int64_t> account) {
  data = static_cast<char *>(std::calloc(getNumBytes() + sizeof(uint64_t), 1));
  if (!data)
    return failure();
  states = reinterpret_cast<Element::State *>(data + numElements * elementSize);
  bytesInUse = std::move(account);
  *bytesInUse += getNumBytes();
  return success();
}

void Array::release() {
  if (data)
    *bytesInUse -= getNumBytes();
  std::free(std::exchange(data, nullptr));
}

void Array::deallocate() {
  release();
  deallocated = true;
}

void Array::store(int64_t position, Element element) {
  if (isUniform())
    reportFatalError("an array must be made writable before it is stored to");
  char *bytes = data + position * elementSize;
  states[position] = element.state;
  if (isComplex) {
    std::memcpy(bytes, &element.bits, elementSize / 2);
    std::memcpy(bytes + elementSize / 2, &element.imaginaryBits, elementSize / 2);
  } else if (elementSize == 4) { // A copy of a known size is one instruction.
    std::memcpy(bytes, &element.bits, 4);
  } else {
    std::memcpy(bytes, &element.bits, elementSize);
  }
}

std::optional<int64_t> Array::getPosition(ArrayRef<int64_t> indices) const {
  if (numElements == 0)
    return std::nullopt;
  int64_t position = 0;
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    if (indices[dim] < 0 || indices[dim] >= shape[dim])
      return std::nullopt;
    position = position * shape[dim] + indices[dim];
  }
  return position;
}

SmallVector<int64_t, 4> Array::getIndices(int64_t position) const {
  SmallVector<int64_t, 4> indices(shape.size(), 0);
  for (size_t dim = shape.size(); dim-- > 0; position /= shape[dim])
    indices[dim] = position % shape[dim];
  return indices;
}

void Array::reinterpret(ArrayRef<int64_t> newShape, Type newElementType) {
  shape = SmallVector<int64_t, 4>(newShape.begin(), newShape.end());
  elementType = newElementType;
}

DenseElementsAttr Array::toAttribute(ShapedType type) const {
  if (numElements == 0)
    return DenseElementsAttr::getFromRawBuffer(type, {});
  if (isUniform())
    return DenseElementsAttr::get(type, getElementAttr(elementType, uniform));
  return DenseElementsAttr::getFromRawBuffer(type, {data, size_t(numElements * elementSize)});
}

Attribute getElementAttr(Type type, Element element) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Attribute parts[] = {getElementAttr(complex.getElementType(), {element.bits}),
                         getElementAttr(complex.getElementType(), {element.imaginaryBits})};
    return ArrayAttr::get(type.getContext(), parts);
  }
  ScalarType scalar = *ScalarType::get(type);
  if (scalar.format)
    return FloatAttr::get(type, APFloat::fromBits(*scalar.format, element.bits));
  return IntegerAttr::get(type, APInt(scalar.width, element.bits));
}

void printValue(Attribute value, raw_ostream &os) {
  detail::PrintState state(OpPrintingFlags().printLargeElementsAttrWithHex(-1));
  detail::Printer(os, state).print(value, detail::Printer::TypeSuffix::Print);
  os << '\n';
}

} // namespace minir
