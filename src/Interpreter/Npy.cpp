// The .npy format: a magic string, a version, the length of the header, the header, and the elements.
//
// The header is a Python literal: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
#include "minir/Interpreter/Npy.h"

#include "Interpreter/Semantics.h"
#include "Support/Int128.h"
#include "minir/Support/StringExtras.h"

namespace minir {
namespace {

constexpr StringRef kNpyMagic = "\x93NUMPY";

/// Whether it is a float that NumPy lacks, such as bf16 or an f8 type. A float32 holds each of its numbers.
bool isWidenedFloat(Type type) { return type.isFloat() && !type.isF16() && !type.isF32() && !type.isF64(); }

/// A NumPy type such as `f4`: a kind, and a size in bytes.
struct DType {
  char kind = 0;
  unsigned size = 0;
  bool operator==(const DType &) const = default;
  std::string str() const { return kind + std::to_string(size); }

  /// How `type` is written. The kind is 0 if it cannot be.
  static DType of(Type type) {
    if (auto complex = dyn_cast<ComplexType>(type)) {
      Type part = complex.getElementType();
      return part.isF32() ? DType{'c', 8} : part.isF64() ? DType{'c', 16} : DType();
    }
    std::optional<ScalarType> scalar = ScalarType::get(type);
    if (!scalar || scalar->format)
      return scalar ? DType{'f', isWidenedFloat(type) ? 4 : scalar->width / 8} : DType();
    if (type.isSignlessInteger(1))
      return {'b', 1};
    unsigned size = 1;
    while (size * 8 < scalar->width)
      size *= 2;
    return {type.isUnsignedInteger() ? 'u' : 'i', size};
  }

  /// Null if there is none.
  Type getNaturalType(MLIRContext *context) const {
    Type f32 = Float32Type::get(context), f64 = Float64Type::get(context);
    if ((kind == 'i' || kind == 'u') && (size == 1 || size == 2 || size == 4 || size == 8))
      return IntegerType::get(context, size * 8, kind == 'u' ? IntegerType::Unsigned : IntegerType::Signless);
    for (Type type : {Type(IntegerType::get(context, 1)), Type(Float16Type::get(context)), f32, f64,
                      Type(ComplexType::get(f32)), Type(ComplexType::get(f64))})
      if (of(type) == *this)
        return type;
    return {};
  }

  bool canBeReadAs(Type type) const {
    DType written = of(type);
    bool isEitherSign = kind == 'u' && written.kind == 'i' && !type.isSignedInteger() && size == written.size;
    return (written.kind && written == *this) || isEitherSign || (type.isBF16() && *this == DType{'V', 2});
  }
};

struct NpyHeader {
  DType dtype;
  bool isBigEndian = false, isColumnMajor = false;
  SmallVector<int64_t, 4> shape;

  bool parse(StringRef text);

private:
  bool consume(StringRef token) { return (rest = rest.ltrim()).consume_front(token); }
  bool parseString(StringRef &contents);
  bool parseDType();
  bool parseShape();
  StringRef rest;
};

bool NpyHeader::parseString(StringRef &contents) {
  char quote = consume("'") ? '\'' : consume("\"") ? '"' : 0;
  if (!quote || !rest.contains(quote))
    return false;
  std::tie(contents, rest) = rest.split(quote);
  return true;
}

bool NpyHeader::parseDType() {
  StringRef text;
  if (!parseString(text) || text.empty())
    return false;
  isBigEndian = text[0] == '>';
  text = text.drop_front(StringRef("<>|=").contains(text[0]));
  // NumPy also takes a type's name, or its letter in C.
  constexpr std::pair<StringRef, StringRef> kOtherSpellings[] = {
      {"b1", "? bool bool_"},
      {"i1", "b int8 byte"},
      {"i2", "h int16 short"},
      {"i4", "i int32 intc"},
      {"i8", "l q p int64 int int_ intp long longlong"},
      {"u1", "B uint8 ubyte"},
      {"u2", "H uint16 ushort"},
      {"u4", "I uint32 uintc"},
      {"u8", "L Q P uint64 uint uintp ulong ulonglong"},
      {"f2", "e float16 half"},
      {"f4", "f float32 single"},
      {"f8", "d float64 float double"},
      {"c8", "F complex64 csingle"},
      {"c16", "D complex128 complex cdouble"}};
  for (auto [usual, others] : kOtherSpellings)
    if (is_contained(split(others, ' '), text))
      text = usual;
  dtype.kind = text.empty() ? 0 : text[0];
  return !text.drop_front().getAsInteger(10, dtype.size);
}

bool NpyHeader::parseShape() {
  if (!consume("("))
    return false;
  for (shape.clear(); !consume(")");) {
    StringRef digits = rest.take_front(rest.find_first_not_of("0123456789"));
    if (digits.getAsInteger(10, shape.emplace_back()))
      return false;
    rest = rest.drop_front(digits.size());
    consume("L"); // Python 2.
    if (!consume(",") && !rest.starts_with(')'))
      return false;
  }
  return true;
}

bool NpyHeader::parse(StringRef text) {
  rest = text;
  bool hasDType = false, hasOrder = false, hasShape = false;
  if (!consume("{"))
    return false;
  while (!consume("}")) {
    StringRef key;
    if (!parseString(key) || !consume(":"))
      return false;
    bool isRead = false;
    if (key == "descr")
      isRead = hasDType = parseDType();
    else if (key == "shape")
      isRead = hasShape = parseShape();
    else if (key == "fortran_order")
      isRead = hasOrder = (isColumnMajor = consume("True")) || consume("False");
    if (!isRead || (!consume(",") && !rest.starts_with('}')))
      return false;
  }
  return hasDType && hasOrder && hasShape && rest.trim().empty();
}

uint64_t readInteger(StringRef bytes, bool isBigEndian) {
  uint64_t bits = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    bits = bits << 8 | uint8_t(bytes[isBigEndian ? i : bytes.size() - 1 - i]);
  return bits;
}

/// The bits of a file's number as those of a `type`; nothing if it does not fit.
std::optional<uint64_t> narrowToType(uint64_t bits, DType dtype, Type type) {
  if (isWidenedFloat(type) && dtype.kind == 'f')
    return cast<FloatType>(type).getFloatSemantics().encode(APFloat::IEEEsingle().decode(bits));
  if (dtype.kind == 'b')
    return bits != 0;
  if (dtype.kind != 'i' && dtype.kind != 'u')
    return bits;
  unsigned width = ScalarType::get(type)->width;
  uint64_t narrow = bits & maskOfWidth(width);
  bool fits =
      dtype.kind == 'u' ? narrow == bits : SignExtend64(narrow, width) == SignExtend64(bits, dtype.size * 8);
  return fits ? std::optional(narrow) : std::nullopt;
}

DenseElementsAttr readElements(const NpyHeader &header, StringRef data, RankedTensorType type, Location loc) {
  Type elementType = type.getElementType();
  size_t numParts = isa<ComplexType>(elementType) ? 2 : 1, filePartSize = header.dtype.size / numParts;
  size_t partSize = DenseElementsAttr::getElementByteSize(elementType) / numParts;
  std::string bytes;
  SmallVector<int64_t, 4> indices(type.getRank(), 0);
  for (int64_t position = 0, count = type.getNumElements(); position < count; ++position) {
    int64_t inFile = header.isColumnMajor ? 0 : position;
    if (header.isColumnMajor) {
      for (size_t dim = indices.size(); dim-- > 0;)
        inFile = inFile * header.shape[dim] + indices[dim];
      advanceIndices(indices, header.shape);
    }
    for (size_t part = 0; part < numParts; ++part) {
      StringRef item = data.substr((inFile * numParts + part) * filePartSize, filePartSize);
      std::optional<uint64_t> bits =
          narrowToType(readInteger(item, header.isBigEndian), header.dtype, elementType);
      if (!bits) {
        emitError(loc) << "element " << position << " does not fit " << elementType;
        return nullptr;
      }
      bytes.append(reinterpret_cast<const char *>(&*bits), partSize);
    }
  }
  return DenseElementsAttr::getFromRawBuffer(type, {bytes.data(), bytes.size()});
}

} // namespace

DenseElementsAttr parseNpy(StringRef bytes, Type elementType, Location loc) {
  auto fail = [&](const auto &...words) {
    emitError(loc).append(words...);
    return DenseElementsAttr();
  };
  if (!bytes.consume_front(kNpyMagic))
    return fail(bytes.starts_with("PK") ? "this is a zip archive such as .npz, not a .npy file"
                                        : "this is not a .npy file");
  if (bytes.size() < 6)
    return fail("the .npy file ends within its header");
  if (bytes[0] < 1 || bytes[0] > 3)
    return fail("version ", int(uint8_t(bytes[0])), " of the .npy format is not supported");
  size_t lengthSize = bytes[0] == 1 ? 2 : 4, headerSize = readInteger(bytes.substr(2, lengthSize), false);
  bytes = bytes.drop_front(2 + lengthSize);
  if (headerSize > bytes.size())
    return fail("the .npy file ends within its header");

  constexpr size_t kMaxRank = 64; // NumPy's own limit.
  NpyHeader header;
  if (!header.parse(bytes.take_front(headerSize)) || header.shape.size() > kMaxRank)
    return fail("the header of the .npy file does not describe an array of numbers");
  if (!elementType && !(elementType = header.dtype.getNaturalType(loc.getContext())))
    return fail("NumPy's type '", header.dtype.str(), "' is not supported");
  if (!header.dtype.canBeReadAs(elementType))
    return fail("the file holds NumPy's type '", header.dtype.str(), "', which is not ", elementType);

  StringRef data = bytes.drop_front(headerSize);
  std::optional<int64_t> count = ShapedType::tryGetNumElements(header.shape);
  if (!count || Int128(*count) * header.dtype.size > int64_t(data.size()))
    return fail("the .npy file has ", data.size(), " bytes of data, which does not fill its shape ",
                detail::formatIndices(header.shape));
  return readElements(header, data, RankedTensorType::get(header.shape, elementType), loc);
}

LogicalResult writeNpy(DenseElementsAttr elements, raw_ostream &os, Location loc) {
  Type type = elements.getElementType();
  DType dtype = DType::of(type);
  if (!dtype.kind)
    return emitError(loc) << "NumPy has no type for " << type;
  constexpr int64_t kMaxBytes = int64_t(16) << 30; // A splat can be of any size.
  SmallVector<int64_t> extents = {dtype.size};     // NumPy multiplies all but the zeros.
  for (int64_t size : elements.getType().getShape())
    extents.push_back(std::max<int64_t>(size, 1));
  if (elements.size() > kMaxBytes / dtype.size || !ShapedType::tryGetNumElements(extents) ||
      elements.getType().getRank() > 64)
    return emitError(loc) << elements.getType()
                          << " is too large for a .npy file of 16 GiB and 64 dimensions";

  std::string header = std::string("{'descr': '") + (dtype.size == 1 ? '|' : '<') + dtype.str() +
                       "', 'fortran_order': False, 'shape': (";
  for (auto [dim, size] : enumerate(elements.getType().getShape()))
    header += (dim ? ", " : "") + std::to_string(size);
  header += elements.getType().getRank() == 1 ? ",), }" : "), }";
  constexpr size_t kPrefixSize = 10, kAlignment = 64;
  header.append(kAlignment - 1 - (kPrefixSize + header.size()) % kAlignment, ' ');
  os << kNpyMagic << char(1) << char(0) << char((header.size() + 1) % 256) << char((header.size() + 1) / 256)
     << header << '\n';

  unsigned numParts = isa<ComplexType>(type) ? 2 : 1;
  unsigned signedWidth = dtype.kind == 'i' ? ScalarType::get(type)->width : 64;
  for (int64_t position = 0, count = elements.size(); position < count; ++position)
    for (unsigned part = 0; part < numParts; ++part) {
      uint64_t bits = SignExtend64(elements.getElementBits(position, part), signedWidth);
      if (type.isBF16())
        bits <<= 16; // Which keeps the payload of a NaN.
      else if (isWidenedFloat(type))
        bits = APFloat::IEEEsingle().encode(cast<FloatType>(type).getFloatSemantics().decode(bits));
      os << StringRef(reinterpret_cast<const char *>(&bits), dtype.size / numParts);
    }
  return success();
}

} // namespace minir
