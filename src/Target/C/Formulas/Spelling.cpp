// How types, numbers and memrefs are spelled in C.
#include "Target/C/Formulas/Spelling.h"

#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/IR/SymbolTable.h"
#include "minir/Support/STLExtras.h"

#include <cctype>
#include <charconv>
#include <unordered_set>

namespace minir::lowering {

bool isCNumber(Type type) {
  return type.isIntOrIndexOrFloat() && getWidth(type) >= 1 && getWidth(type) <= 64 && !type.isFloat(8);
}

std::string spellType(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    auto memref = dyn_cast<MemRefType>(type);
    Type element = shaped.getElementType();
    SmallVector<int64_t> strides;
    int64_t offset = 0;
    if (isa<VectorType>(type) || !isCNumber(element) ||
        (isStrided(shaped) && failed(memref.getStridesAndOffset(strides, offset))))
      return "";
    if (isPlainPointer(shaped))
      return spellType(element) + " *";
    std::string name = isStrided(shaped) ? "strided_" : "memref_";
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

DenseMap<Operation *, std::string> nameSymbols(ArrayRef<Operation *> symbols, StringRef prefix) {
  DenseMap<Operation *, std::string> names;
  std::unordered_set<std::string> taken;
  for (bool takesItsOwn : {true, false}) {
    for (auto [number, symbol] : enumerate(symbols)) {
      StringRef original = SymbolTable::getSymbolName(symbol).getValue();
      std::string name = prefix.str();
      for (unsigned char c : original)
        name += c < 128 && std::isalnum(c) ? c : '_';
      bool isNested = symbol->getParentOp()->getParentOp() != nullptr;
      if (takesItsOwn != (!isNested && name == prefix.str() + original.str()))
        continue;
      while (!taken.insert(name).second)
        name += "_" + std::to_string(number);
      names[symbol] = name;
    }
  }
  return names;
}

// Memrefs.

bool isStrided(ShapedType type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && !memref.getLayout().isIdentity();
}

/// C has no empty arrays.
static int64_t getNumSlots(ShapedType type) {
  return type.hasRank() ? std::max<int64_t>(type.getRank(), 1) : kMaxUnrankedRank;
}

std::string spellTypedef(ShapedType type) {
  std::string slots = "[" + std::to_string(getNumSlots(type)) + "]", fields = "size" + slots;
  if (isStrided(type))
    fields = "offset, " + fields + ", stride" + slots;
  else if (!type.hasRank())
    fields = "rank, " + fields + ", offset, stride" + slots + "; bool is_strided";
  return "typedef struct { " + spellType(type.getElementType()) + " *data; int64_t " + fields + "; } " +
         spellType(type) + ";";
}

static std::string spellList(ArrayRef<std::string> items) {
  return "{" + (items.empty() ? "0" : join(items, ", ")) + "}";
}

static std::string spellIndex(ShapedType type, int64_t number) {
  return spellNumber(IndexType::get(type.getContext()), number);
}

static std::string spellContiguousStride(ArrayRef<std::string> sizes, size_t dim) {
  if (dim + 1 >= sizes.size())
    return "1";
  std::string inner = spellContiguousStride(sizes, dim + 1);
  return inner == "1" ? sizes[dim + 1] : "minir_times(" + sizes[dim + 1] + ", " + inner + ")";
}

std::string spellBuffer(ShapedType type, const BufferParts &parts) {
  if (isPlainPointer(type))
    return parts.data;
  ArrayRef<std::string> sizes =
      ArrayRef<std::string>(parts.sizes).take_front(type.hasRank() ? type.getRank() : kMaxUnrankedRank);
  SmallVector<std::string> strides(ArrayRef<std::string>(parts.strides).take_front(sizes.size()));
  std::string fields = spellList(sizes);
  if (isStrided(type)) {
    while (strides.size() < sizes.size())
      strides.push_back(spellContiguousStride(sizes, strides.size()));
    fields = parts.offset + ", " + fields + ", " + spellList(strides);
  } else if (!type.hasRank()) {
    fields = (parts.rank.empty() ? std::to_string(sizes.size()) : parts.rank) + ", " + fields + ", " +
             parts.offset + ", " + spellList(strides) + (strides.empty() ? ", false" : ", true");
  }
  return "(" + spellType(type) + "){" + parts.data + ", " + fields + "}";
}

BufferParts withOpenLayout(BufferParts parts, ShapedType type) {
  auto [strides, offset] = cast<MemRefType>(type).getStridesAndOffset();
  parts.offset = spellIndex(type, offset);
  parts.strides = map_to_vector(strides, [&](int64_t stride) { return spellIndex(type, stride); });
  return parts;
}

std::string SpelledBuffer::getOffset() const {
  if (type.hasRank() && !isStrided(type))
    return "0";
  int64_t offset =
      type.hasRank() ? cast<MemRefType>(type).getStridesAndOffset().second : ShapedType::kDynamic;
  return ShapedType::isStatic(offset) ? spellIndex(type, offset) : name + ".offset";
}

std::string SpelledBuffer::getSize(int64_t dim) const {
  if (type.hasRank() && type.isStaticDim(dim))
    return std::to_string(type.getDimSize(dim));
  return name + ".size[" + std::to_string(dim) + "]";
}

std::string SpelledBuffer::getStride(int64_t dim) const {
  if (!type.hasRank())
    return "minir_stride(" + getRank() + ", " + getSizes() + ", " + getElements() + ", " +
           std::to_string(dim) + ")";
  if (!isStrided(type))
    return spellContiguousStride(getParts().sizes, dim);
  int64_t stride = cast<MemRefType>(type).getStridesAndOffset().first[dim];
  return ShapedType::isStatic(stride) ? spellIndex(type, stride)
                                      : name + ".stride[" + std::to_string(dim) + "]";
}

BufferParts SpelledBuffer::getParts() const {
  BufferParts parts = {.data = getData(), .offset = getOffset(), .rank = getRank()};
  for (int64_t dim : seq(type.hasRank() ? type.getRank() : kMaxUnrankedRank)) {
    parts.sizes.push_back(getSize(dim));
    if (isStrided(type) || !type.hasRank())
      parts.strides.push_back(getStride(dim));
  }
  return parts;
}

std::string SpelledBuffer::getSizes() const {
  return isPlainPointer(type) ? "(int64_t[])" + spellList(getParts().sizes) : name + ".size";
}

std::string SpelledBuffer::getElements() const {
  std::string strides = isStrided(type) ? name + ".stride" : "NULL";
  if (!type.hasRank())
    strides = name + ".is_strided ? " + name + ".stride : NULL";
  return "(minir_elements){" + getData() + ", " + getOffset() + ", " + strides + "}";
}

static std::string spellSizeOfElement(ShapedType type) {
  return "sizeof(" + spellType(type.getElementType()) + ")";
}

std::string SpelledBuffer::getNumBytes() const {
  if (int64_t count = type.tryGetNumElements().value_or(INT64_MAX); count <= INT32_MAX / 8)
    return std::to_string(count) + " * " + spellSizeOfElement(type);
  return "minir_bytes(" + getRank() + ", " + getSizes() + ", " + spellSizeOfElement(type) + ")";
}

std::string SpelledBuffer::layOut() const {
  return "minir_lay_out(" + getRank() + ", " + getSizes() + ", " + name + ".stride, &" + name + ".offset, " +
         spellSizeOfElement(type) + ")";
}

std::string spellCopy(const SpelledBuffer &from, const SpelledBuffer &to) {
  auto isContiguous = [](ShapedType type) { return type.hasRank() && !isStrided(type); };
  if (isContiguous(from.type) && isContiguous(to.type))
    return "memmove(" + to.getData() + ", " + from.getData() + ", " + from.getNumBytes() + ");";
  return "minir_copy(" + from.getRank() + ", " + from.getSizes() + ", " + spellSizeOfElement(from.type) +
         ", " + to.getElements() + ", " + from.getElements() + ");";
}

// Constants.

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

FailureOr<std::string> getCBytes(ElementsAttr elements, Location loc) {
  constexpr int64_t kMaxBytes = int64_t(1) << 30;
  int64_t count = elements.getType().tryGetNumElements().value_or(INT64_MAX);
  size_t size = getNumBytes(elements.getElementType());
  size_t storedSize = DenseElementsAttr::getElementByteSize(elements.getElementType());
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (resource && (count > kMaxBytes || resource.getData().size() != count * storedSize))
    return LogicalResult(emitError(loc) << "refers to a resource whose data is missing or of the wrong size");
  if (count > kMaxBytes / int64_t(size))
    return LogicalResult(emitError(loc) << "a " << elements.getType()
                                        << " is too large for compiled code: the limit is 1 GiB");
  ArrayRef<char> stored = dense ? dense.getRawData() : resource ? resource.getData() : ArrayRef<char>();
  if (stored.size() == count * size && !hasOddWidth(elements.getElementType()))
    return std::string(stored.begin(), stored.end());

  std::string bytes(count * size, '\0');
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements)) {
    scatterSparse(sparse, bytes, size);
    return bytes;
  }
  for (int64_t i = 0; i < count; ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, stored.data() + (dense && dense.isSplat() ? 0 : i * storedSize), storedSize);
    bits &= maskOfWidth(getWidth(elements.getElementType()));
    std::memcpy(&bytes[i * size], &bits, size);
  }
  return bytes;
}

/// C has no constant for a particular NaN, so an array with one is a union that is set by its bits.
std::string printArray(const std::string &name, Type elementType, StringRef bytes, raw_ostream &os) {
  size_t size = getNumBytes(elementType), count = std::max<size_t>(bytes.size() / size, 1);
  auto getBits = [&](size_t position) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + position * size, bytes.empty() ? 0 : size);
    return bits;
  };
  auto isNaN = [&](size_t position) {
    return APFloat::fromBits(cast<FloatType>(elementType).getFloatSemantics(), getBits(position)).isNaN();
  };
  bool hasNaN = (elementType.isF32() || elementType.isF64()) && any_of(seq(count), isNaN);
  Type written =
      hasNaN ? IntegerType::get(elementType.getContext(), 8 * size, IntegerType::Unsigned) : elementType;
  if (hasNaN)
    os << "union { " << spellType(written) << " bits[" << count << "]; " << spellType(elementType)
       << " values[" << count << "]; } " << name << " = {{";
  else
    os << spellType(elementType) << ' ' << name << '[' << count << "] = {";
  size_t end = count; // C fills in the zeros at the end.
  while (end > 1 && getBits(end - 1) == 0)
    --end;
  for (size_t position = 0; position < end; ++position) {
    if (end > 8 && position % 8 == 0)
      os << (position ? ",\n    " : "\n    ");
    else if (position)
      os << ", ";
    os << StringRef(spellNumber(written, getBits(position))).trim("()");
  }
  os << (hasNaN ? "}};\n" : "};\n");
  return hasNaN ? name + ".values" : name;
}

} // namespace minir::lowering
