// How types, numbers and memrefs are spelled in C.
#include "Conversion/ToC/Spelling.h"

#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Support/STLExtras.h"

#include <charconv>

namespace minir::lowering {

bool isCNumber(Type type) {
  return type.isIntOrIndexOrFloat() && getWidth(type) >= 1 && getWidth(type) <= 64 && !type.isFloat(8);
}

std::string spellType(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    auto memref = dyn_cast<MemRefType>(type);
    Type element = shaped.getElementType();
    if (isa<VectorType>(type) || !isCNumber(element) || (memref && !memref.getLayout().isIdentity()))
      return "";
    if (shaped.hasStaticShape())
      return spellType(element) + " *";
    std::string name = "memref_";
    raw_string_ostream(name) << element << '_'
                             << (shaped.hasRank() ? std::to_string(shaped.getRank()) : "any");
    return name;
  }
  if (auto pointer = dyn_cast<emitc::PointerType>(type)) {
    std::string pointee = spellType(pointer.getPointee());
    return pointee.empty() ? "" : pointee + (pointee.back() == '*' ? "*" : " *");
  }
  if (auto opaque = dyn_cast<emitc::OpaqueType>(type))
    return opaque.getValue().str();
  if (emitc::isPointerWideType(type))
    return isa<emitc::SizeTType>(type) ? "size_t" : "ptrdiff_t";
  if (isa<FunctionType>(type))
    return "minir_function";
  if (!isCNumber(type))
    return "";
  if (type.isFloat())
    return type.isF64() ? "double" : type.isF32() ? "float" : type.isF16() ? "minir_f16" : "minir_bf16";
  if (getWidth(type) == 1)
    return "bool";
  return (type.isUnsignedInteger() || hasOddWidth(type) ? "uint" : "int") +
         std::to_string(8 * getNumBytes(type)) + "_t";
}

static std::string spellHex(uint64_t bits) {
  std::string text = "0x";
  raw_string_ostream(text).write_hex(bits);
  return text;
}

/// With the fewest digits that read back as the same number.
static std::string spellFloat(FloatType type, uint64_t bits) {
  APFloat number = APFloat::fromBits(type.getFloatSemantics(), bits);
  if (number.isNaN())
    return "minir_" + spellType(type) + "_of_bits(" + spellHex(bits) + ")";
  if (number.isInfinity())
    return number.isNegative() ? "(-INFINITY)" : "INFINITY";
  char digits[32];
  double value = number.convertToDouble();
  std::string text(digits, type.isF32() ? std::to_chars(digits, digits + 32, float(value)).ptr
                                        : std::to_chars(digits, digits + 32, value).ptr);
  text += text.find_first_of(".e") == std::string::npos ? ".0" : "";
  text += type.isF32() ? "f" : "";
  return number.isNegative() ? "(" + text + ")" : text;
}

std::string spellNumber(Type type, uint64_t bits) {
  if (type.isFloat())
    return isHalf(type) ? spellHex(bits) : spellFloat(cast<FloatType>(type), bits);
  bits &= maskOfWidth(getWidth(type));
  if (getWidth(type) == 1)
    return bits ? "true" : "false";
  if (type.isUnsignedInteger() || hasOddWidth(type))
    return std::to_string(bits) + "u";
  int64_t number = SignExtend64(bits, getWidth(type));
  return number == INT64_MIN ? "INT64_MIN"
         : number < 0        ? "(" + std::to_string(number) + ")"
                             : std::to_string(number);
}

std::string spellUnsigned(const std::string &value, Type type) {
  return getWidth(type) == 1 ? value : "(uint" + std::to_string(8 * getNumBytes(type)) + "_t)" + value;
}

std::string spellSigned(const std::string &value, Type type) {
  return hasOddWidth(type) ? "minir_sign_extend(" + value + ", " + std::to_string(getWidth(type)) + ")"
                           : value;
}

std::string spellString(StringRef text) {
  std::string literal = "\"";
  for (unsigned char c : text) {
    if (c >= ' ' && c <= '~' && !StringRef("\"\\?$").contains(c))
      literal += c;
    else
      literal += {'\\', char('0' + c / 64), char('0' + c / 8 % 8), char('0' + c % 8)};
  }
  return literal + '"';
}

std::string SpelledBuffer::getSize(int64_t dim) const {
  if (type.hasRank() && type.isStaticDim(dim))
    return std::to_string(type.getDimSize(dim));
  return name + ".size[" + std::to_string(dim) + "]";
}

std::string SpelledBuffer::getSizes() const {
  if (!type.hasStaticShape())
    return name + ".size";
  auto sizes = map_to_vector(seq(type.getRank()), [&](int64_t dim) { return getSize(dim); });
  return "(int64_t[]){" + (sizes.empty() ? "0" : join(sizes, ", ")) + "}";
}

std::string SpelledBuffer::getNumBytes() const {
  std::string elementSize = "sizeof(" + spellType(type.getElementType()) + ")";
  if (int64_t count = type.tryGetNumElements().value_or(INT64_MAX); count <= INT64_MAX / 8)
    return std::to_string(count) + " * " + elementSize;
  return "minir_bytes(" + getRank() + ", " + getSizes() + ", " + elementSize + ")";
}

std::string spellBuffer(ShapedType type, const std::string &data, const std::string &rank,
                        function_ref<std::string(int64_t)> getSize) {
  if (type.hasStaticShape())
    return data;
  auto sizes = map_to_vector(seq(type.hasRank() ? type.getRank() : kMaxUnrankedRank), getSize);
  return "(" + spellType(type) + "){" + data + (type.hasRank() ? "" : ", " + rank) + ", {" +
         join(sizes, ", ") + "}}";
}

/// Backwards, because the first entry for a position counts. A splat of indices is one entry.
static void scatterSparse(SparseElementsAttr sparse, std::string &bytes, size_t size) {
  DenseElementsAttr indices = sparse.getIndices(), values = sparse.getValues();
  ArrayRef<int64_t> shape = sparse.getType().getShape();
  for (int64_t entry = indices.isSplat() ? std::min<int64_t>(values.size(), 1) : values.size();
       entry-- > 0;) {
    uint64_t position = 0, bits = values.getElementBits(entry);
    for (size_t dim = 0; dim < shape.size(); ++dim)
      position = position * shape[dim] + indices.getElementBits(entry * shape.size() + dim);
    if (position < bytes.size() / size)
      std::memcpy(&bytes[position * size], &bits, size);
  }
}

FailureOr<std::string> getCBytes(ElementsAttr elements) {
  constexpr int64_t kMaxElements = int64_t(1) << 31;
  int64_t count = elements.getType().tryGetNumElements().value_or(INT64_MAX);
  size_t size = getNumBytes(elements.getElementType());
  size_t storedSize = DenseElementsAttr::getElementByteSize(elements.getElementType());
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (count > kMaxElements || (resource && resource.getData().size() != count * storedSize))
    return failure();
  ArrayRef<char> stored = dense ? dense.getRawData() : resource ? resource.getData() : ArrayRef<char>();
  if (stored.size() == count * size && !hasOddWidth(elements.getElementType()))
    return std::string(stored.begin(), stored.end());

  std::string bytes(count * size, '\0');
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements))
    return scatterSparse(sparse, bytes, size), bytes;
  for (int64_t i = 0; i < count; ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, stored.data() + (dense && dense.isSplat() ? 0 : i * storedSize), storedSize);
    bits &= maskOfWidth(getWidth(elements.getElementType()));
    std::memcpy(&bytes[i * size], &bits, size);
  }
  return bytes;
}

} // namespace minir::lowering
