// Dense, sparse and resource elements. All dense data passes through `getFromRawBuffer`, which puts it in the
// one form that makes equal tensors equal attributes: unused bits clear, and a splat cut down to one element.
#include "minir/IR/BuiltinAttributes.h"
#include "minir/IR/MLIRContext.h"

#include <bit>

namespace minir {
using detail::unique;

static_assert(std::endian::native == std::endian::little, "elements are read and written as native integers");

/// The type of the parts of a complex number; any other type is its own.
static Type getPartType(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : type;
}

static unsigned getPartWidth(Type type) {
  Type part = getPartType(type);
  return part.isIndex() ? IndexType::kInternalStorageBitWidth : part.getIntOrFloatBitWidth();
}

static size_t getPartByteSize(Type type) { return (getPartWidth(type) + 7) / 8; }

bool DenseElementsAttr::isValidElementType(Type type) {
  return getPartType(type).isIntOrIndexOrFloat() && getPartWidth(type) <= 64;
}

size_t DenseElementsAttr::getElementByteSize(Type type) {
  return getPartByteSize(type) * (isa<ComplexType>(type) ? 2 : 1);
}

bool DenseElementsAttr::isValidRawBuffer(ShapedType type, ArrayRef<char> bytes) {
  std::optional<int64_t> count = type.tryGetNumElements();
  if (!count || !isValidElementType(type.getElementType()))
    return false;
  uint64_t elementSize = getElementByteSize(type.getElementType()), totalSize = 0;
  return bytes.size() == elementSize ||
         (!MulOverflow(uint64_t(*count), elementSize, totalSize) && bytes.size() == totalSize);
}

DenseElementsAttr DenseElementsAttr::getFromRawBuffer(ShapedType type, ArrayRef<char> bytes) {
  if (!isValidRawBuffer(type, bytes))
    reportFatalError("dense elements need a static shape of numbers, and either all its elements or one");
  Type elementType = type.getElementType();

  SmallVector<char, 0> masked;
  if (unsigned topBits = getPartWidth(elementType) % 8) {
    masked.assign(bytes.begin(), bytes.end());
    size_t partSize = getPartByteSize(elementType);
    for (size_t top = partSize - 1; top < masked.size(); top += partSize)
      masked[top] = char(masked[top] & ((1 << topBits) - 1));
    bytes = masked;
  }

  // All elements are equal exactly when the data equals itself shifted by one element.
  size_t size = getElementByteSize(elementType);
  bool isSplat = bytes.size() == size ||
                 (!bytes.empty() && std::memcmp(bytes.data(), bytes.data() + size, bytes.size() - size) == 0);
  return DenseElementsAttr(unique(type.getContext(), StorageKind::DenseElementsAttr,
                                  {type, isSplat ? bytes.take_front(size) : bytes, isSplat}));
}

/// Dense elements from the bits of each number, or of each part of a complex number.
static DenseElementsAttr getDenseFromParts(ShapedType type, size_t numParts,
                                           function_ref<uint64_t(size_t)> getBits) {
  if (!DenseElementsAttr::isValidElementType(type.getElementType()))
    reportFatalError("dense elements must be numbers of at most 64 bits");
  size_t partSize = getPartByteSize(type.getElementType());
  SmallVector<char> bytes(numParts * partSize);
  for (size_t i = 0; i < numParts; ++i) {
    uint64_t bits = getBits(i);
    std::memcpy(bytes.data() + i * partSize, &bits, partSize);
  }
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

DenseElementsAttr DenseElementsAttr::get(ShapedType type, ArrayRef<Attribute> values) {
  bool isComplex = isa<ComplexType>(type.getElementType());
  Type partType = getPartType(type.getElementType());
  return getDenseFromParts(type, values.size() * (isComplex ? 2 : 1), [&](size_t i) -> uint64_t {
    auto part = cast<TypedAttr>(isComplex ? cast<ArrayAttr>(values[i / 2])[i % 2] : values[i]);
    if (part.getType() != partType)
      reportFatalError("a dense element must have the element type of its shape");
    return partType.isFloat() ? cast<FloatAttr>(part).getBits() : cast<IntegerAttr>(part).getUInt();
  });
}

DenseElementsAttr DenseElementsAttr::get(ShapedType type, ArrayRef<APInt> values) {
  return getDenseFromParts(type, values.size(), [&](size_t i) { return uint64_t(values[i].getSExtValue()); });
}

DenseElementsAttr DenseElementsAttr::get(ShapedType type, ArrayRef<APFloat> values) {
  const fltSemantics &format = cast<FloatType>(getPartType(type.getElementType())).getFloatSemantics();
  return getDenseFromParts(type, values.size(), [&](size_t i) {
    if (&values[i].getSemantics() != &format)
      reportFatalError("a dense element must have the format of the element type");
    return values[i].getBits();
  });
}

void DenseElementsAttr::checkElementType(Type type, size_t numBytes, bool isInteger) {
  if (!(isInteger ? type.isIntOrIndex() : type.isFloat()) || getElementByteSize(type) != numBytes)
    reportFatalError("the C++ type does not match the element type of the dense attribute");
}

ArrayRef<char> DenseElementsAttr::getElementBytes(size_t index) const {
  if (isSplat())
    return getRawData();
  size_t size = getElementByteSize(getElementType());
  return getRawData().slice(index * size, size);
}

uint64_t DenseElementsAttr::getElementBits(size_t index, unsigned part) const {
  size_t partSize = getPartByteSize(getElementType());
  uint64_t bits = 0;
  std::memcpy(&bits, getElementBytes(index).slice(part * partSize, partSize).data(), partSize);
  return bits;
}

APInt DenseElementsAttr::getAPInt(size_t index) const {
  if (!getElementType().isIntOrIndex())
    reportFatalError("the elements of the dense attribute are not integers");
  return APInt(getPartWidth(getElementType()), getElementBits(index));
}

APFloat DenseElementsAttr::getAPFloat(size_t index) const {
  return APFloat::fromBits(cast<FloatType>(getElementType()).getFloatSemantics(), getElementBits(index));
}

Attribute DenseElementsAttr::getAttribute(size_t index) const {
  Type partType = getPartType(getElementType());
  auto getPart = [&](unsigned part) -> Attribute {
    uint64_t bits = getElementBits(index, part);
    return partType.isFloat() ? Attribute(FloatAttr::getFromBits(partType, bits))
                              : IntegerAttr::get(partType, bits);
  };
  return partType == getElementType() ? getPart(0) : ArrayAttr::get(getContext(), {getPart(0), getPart(1)});
}

DenseElementsAttr DenseElementsAttr::reshape(ShapedType newType) const {
  if (newType.getElementType() != getElementType() || newType.tryGetNumElements() != getNumElements())
    reportFatalError("reshaping dense elements must keep their type and their number");
  return getFromRawBuffer(newType, getRawData());
}

DenseElementsAttr DenseElementsAttr::resizeSplat(ShapedType newType) const {
  if (!isSplat() || newType.getElementType() != getElementType())
    reportFatalError("only a splat can be resized, and it keeps its element type");
  return getFromRawBuffer(newType, getRawData());
}

DenseElementsAttr DenseElementsAttr::bitcast(Type newElementType) const {
  if (getElementByteSize(newElementType) != getElementByteSize(getElementType()))
    reportFatalError("a bitcast of dense elements must keep their width");
  return getFromRawBuffer(getType().clone(newElementType), getRawData());
}

bool DenseIntElementsAttr::classof(Attribute attr) {
  auto dense = dyn_cast<DenseElementsAttr>(attr);
  return dense && dense.getElementType().isIntOrIndex();
}

bool DenseFPElementsAttr::classof(Attribute attr) {
  auto dense = dyn_cast<DenseElementsAttr>(attr);
  return dense && dense.getElementType().isFloat();
}

namespace {
/// The mutable part of a resource, in the extra bytes of the storage that its key selects.
struct ResourceState {
  ArrayRef<char> data;
  uint32_t alignment;
  uint32_t timesRequested;
};
} // namespace

DenseResourceElementsHandle DenseResourceElementsHandle::create(MLIRContext *context, StringRef name) {
  auto lookUp = [&](StringRef key) {
    return unique(context, StorageKind::ResourceBlob, {key}, sizeof(ResourceState));
  };
  const detail::Storage *storage = lookUp(name);
  uint32_t &suffix = storage->extra<ResourceState>().timesRequested;
  while (storage->extra<ResourceState>().timesRequested != 0) {
    storage = lookUp(name.str() + "_" + std::to_string(suffix));
    ++suffix;
  }
  storage->extra<ResourceState>().timesRequested = 1;
  return DenseResourceElementsHandle(storage);
}

ArrayRef<char> DenseResourceElementsHandle::getData() const { return impl->extra<ResourceState>().data; }
uint32_t DenseResourceElementsHandle::getAlignment() const { return impl->extra<ResourceState>().alignment; }

void DenseResourceElementsHandle::setBlob(ArrayRef<char> data, uint32_t alignment) const {
  impl->extra<ResourceState>().data = getContext()->getUniquer().copy(data);
  impl->extra<ResourceState>().alignment = alignment;
}

DenseResourceElementsAttr DenseResourceElementsAttr::get(ShapedType type,
                                                         DenseResourceElementsHandle handle) {
  return DenseResourceElementsAttr(
      unique(type.getContext(), StorageKind::DenseResourceElementsAttr, {type, handle}));
}

SparseElementsAttr SparseElementsAttr::get(ShapedType type, DenseElementsAttr indices,
                                           DenseElementsAttr values) {
  return SparseElementsAttr(
      unique(type.getContext(), StorageKind::SparseElementsAttr, {type, indices, values}));
}

} // namespace minir
