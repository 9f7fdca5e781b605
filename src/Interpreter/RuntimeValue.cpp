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
  getOwner().release();
  getOwner().deallocated = true;
}

void Array::store(int64_t position, Element element) {
  if (owner)
    return storeToOwner(position, element);
  if (isUniform())
    reportFatalError("an array must be made writable before it is stored to");
  char *bytes = data + position * elementSize;
  states[position] = element.state;
  if (element.state == Element::Unknown) [[unlikely]] {
    unknowns.resize(numElements);
    unknowns[position] = element.bits;
  } else if (isComplex) {
    std::memcpy(bytes, &element.bits, elementSize / 2);
    std::memcpy(bytes + elementSize / 2, &element.imaginaryBits, elementSize / 2);
  } else if (elementSize == 4) { // A copy of a known size is one instruction.
    std::memcpy(bytes, &element.bits, 4);
  } else {
    std::memcpy(bytes, &element.bits, elementSize);
  }
}

// Views.

Array::Layout Array::getLayout() const {
  if (owner)
    return layout;
  Layout rowMajor = {.strides = SmallVector<int64_t, 4>(shape.size(), 1)};
  for (size_t dim = shape.size(); dim-- > 1;)
    rowMajor.strides[dim - 1] = uint64_t(rowMajor.strides[dim]) * shape[dim]; // It may wrap if empty.
  return rowMajor;
}

bool Array::isContiguous() const {
  int64_t expected = 1;
  for (size_t dim = shape.size(); owner && numElements > 0 && dim-- > 0; expected *= shape[dim])
    if (shape[dim] > 1 && layout.strides[dim] != expected)
      return false;
  return true;
}

int64_t Array::locateInOwner(int64_t position) const {
  int64_t found = layout.offset;
  for (size_t dim = shape.size(); dim-- > 0; position /= shape[dim])
    found += position % shape[dim] * layout.strides[dim];
  return found;
}

// Under a memref.view the owner holds bytes, and an element is put together from several. Each part of a
// complex number has half of the slot.

Element Array::loadFromOwner(int64_t position) const {
  if (elementType == owner->elementType)
    return owner->load(layout.byteShift + locateInOwner(position));
  int64_t slotSize = getSlotSize(), first = layout.byteShift + locateInOwner(position) * slotSize;
  int64_t numParts = isComplex ? 2 : 1;
  char bytes[2 * sizeof(uint64_t)] = {};
  Element::State state = Element::Defined;
  for (int64_t i = 0; i < slotSize; ++i) {
    Element byte = owner->load(first + i);
    bytes[i] = byte.bits;
    if (i % (slotSize / numParts) < elementSize / numParts) // The padding may be anything.
      state = std::max(state, byte.state);
  }
  return {readPart(bytes), isComplex ? readPart(bytes + slotSize / 2) : 0, state};
}

void Array::storeToOwner(int64_t position, Element element) {
  if (elementType == owner->elementType)
    return owner->store(layout.byteShift + locateInOwner(position), element);
  int64_t slotSize = getSlotSize(), first = layout.byteShift + locateInOwner(position) * slotSize;
  int64_t partSize = isComplex ? slotSize / 2 : slotSize;
  for (int64_t i = 0; i < slotSize; ++i) {
    uint64_t part = i < partSize ? element.bits : element.imaginaryBits;
    owner->store(first + i, {.bits = part >> (i % partSize * 8) & 0xff, .state = element.state});
  }
}

// Positions.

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
  if (owner) {
    Array copy(elementType, shape, numElements, {});
    if (failed(copy.acquire(std::make_shared<int64_t>())))
      throw std::bad_alloc();
    for (int64_t position = 0; position < numElements; ++position)
      copy.store(position, load(position));
    return copy.toAttribute(type);
  }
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
