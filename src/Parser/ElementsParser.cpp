// Parses the attributes that hold many numbers: dense<...>, sparse<...>, dense_resource<...> and array<...>.
//
// The type of a literal comes after it, so the literal is read twice: for its shape, and then for its values.
// Nothing is ever allocated by the size that a type claims, only by the text that is there.
#include "Parser/ParserImpl.h"

namespace minir::detail {
namespace {

// literal ::= hex-string | list
// list    ::= element | `[` lists `]`
// element ::= scalar | `(` scalar `,` scalar `)`
class ElementsLiteral {
public:
  explicit ElementsLiteral(Parser &parser) : parser(parser), token(parser.token) {}

  ParseResult scan();
  DenseElementsAttr build(ShapedType type);

  /// Empty for a single element or a hex string.
  SmallVector<int64_t, 4> shape;

private:
  ParseResult scanList(unsigned dim);
  ParseResult scanScalar();
  ParseResult decodeValues(Type elementType, std::string &bytes);
  ParseResult decodeHexString(ShapedType type, std::string &bytes);

  Parser &parser;
  const Token &token;
  Token first;
  const char *end = nullptr;
  size_t numPairs = 0, numSingles = 0;
};

/// Reads a number, `true` or `false`, and appends it to `bytes` as a `type`.
ParseResult appendScalar(Parser &parser, Type type, std::string &bytes) {
  std::optional<uint64_t> bits;
  if (parser.token.isWord("true") || parser.token.isWord("false")) {
    if (!type.isInteger(1))
      return parser.error() << "expected i1 type for 'true' or 'false' values, not " << type;
    bits = parser.token.isWord("true");
  } else {
    bool isNegative = parser.consumeIf('-');
    if (!parser.token.is(Token::Integer) && !parser.token.is(Token::Float))
      return parser.expected("an integer or floating point value");
    if (!(bits = parser.convertNumber(parser.token, isNegative, type)))
      return failure();
  }
  parser.advance();
  bytes.append(reinterpret_cast<const char *>(&*bits), DenseElementsAttr::getElementByteSize(type));
  return success();
}

ParseResult ElementsLiteral::scanScalar() {
  bool isNegative = parser.consumeIf('-');
  if (token.is(Token::String))
    return parser.error() << "elements that are strings are not supported";
  if (parser.consumeIf(Token::Integer) || parser.consumeIf(Token::Float) ||
      (!isNegative && (parser.consumeWord("true") || parser.consumeWord("false"))))
    return success();
  return parser.expected("an element literal");
}

ParseResult ElementsLiteral::scanList(unsigned dim) {
  constexpr int64_t kUnknown = -1;
  bool isList = token.is('[');
  // The first path down the brackets settles the rank.
  bool isRankSettled = numPairs || numSingles || (!shape.empty() && shape.back() == 0);
  if (isList && !isRankSettled)
    shape.push_back(kUnknown);
  if (isList != (dim < shape.size()))
    return parser.error() << "tensor literal is invalid; ranks are not consistent between elements";
  if (!isList) {
    if (!parser.consumeIf('(')) {
      ++numSingles;
      return scanScalar();
    }
    ++numPairs;
    return failure(scanScalar() || parser.expect(',', " between the parts of a complex element") ||
                   scanScalar() || parser.expect(')', " after a complex element"));
  }

  Parser::Nested nested(parser);
  const char *start = token.begin;
  int64_t size = 0;
  if (!nested || parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
        ++size;
        return scanList(dim + 1);
      }))
    return failure();
  if (shape[dim] != kUnknown && shape[dim] != size)
    return parser.error(start) << "tensor literal is invalid; this list has " << size
                               << " elements and an earlier one " << shape[dim];
  shape[dim] = size;
  return success();
}

ParseResult ElementsLiteral::scan() {
  first = token;
  ParseResult status = token.is('>') || parser.consumeIf(Token::String) ? ParseResult() : scanList(0);
  end = token.begin;
  return status;
}

ParseResult ElementsLiteral::decodeValues(Type elementType, std::string &bytes) {
  auto complex = dyn_cast<ComplexType>(elementType);
  if (complex ? numSingles : numPairs)
    return parser.error(first.begin) << "elements of type " << elementType << (complex ? " are" : " are not")
                                     << " pairs, written (a, b)";
  Token resume = token;
  const char *resumeEnd = parser.previousEnd;
  for (parser.resumeAt(first.begin); token.begin != end;) {
    if (token.is(',') || token.is('[') || token.is(']') || token.is('(') || token.is(')'))
      parser.advance();
    else if (appendScalar(parser, complex ? complex.getElementType() : elementType, bytes))
      return failure();
  }
  parser.token = resume;
  parser.previousEnd = resumeEnd;
  return success();
}

ParseResult ElementsLiteral::decodeHexString(ShapedType type, std::string &bytes) {
  if (!decodeHex(first.getString(parser.scratch), bytes))
    return parser.error(first.begin) << "expected a string of hexadecimal digits that starts with 0x";
  Type elementType = type.getElementType();
  uint64_t count = type.getNumElements();
  bool isValid = DenseElementsAttr::isValidRawBuffer(type, {bytes.data(), bytes.size()});
  if (elementType.isInteger(1)) { // Eight to a byte; one byte of equal bits is a splat.
    std::string packed = std::exchange(bytes, "");
    bool isSplat = packed.size() == 1 && (packed[0] == '\0' || packed[0] == '\xFF');
    isValid = isSplat || packed.size() == (count + 7) / 8;
    for (uint64_t i = 0; isValid && i < (isSplat ? 1 : count); ++i)
      bytes += char(packed[i / 8] >> i % 8 & 1);
  }
  if (!isValid)
    return parser.error(first.begin) << "the hexadecimal data has the wrong size for " << type;

  auto complex = dyn_cast<ComplexType>(elementType);
  auto integer = dyn_cast<IntegerType>(complex ? complex.getElementType() : elementType);
  if (integer && integer.getWidth() % 8) // Clears the unused bits.
    for (size_t size = DenseElementsAttr::getElementByteSize(integer), i = size - 1; i < bytes.size();
         i += size)
      bytes[i] &= (1 << integer.getWidth() % 8) - 1;
  return success();
}

DenseElementsAttr ElementsLiteral::build(ShapedType type) {
  auto fail = [&] { return parser.error(first.begin); };
  if (!DenseElementsAttr::isValidElementType(type.getElementType())) {
    fail() << "elements of type " << type.getElementType()
           << " are not supported; they are numbers of at most 64 bits";
    return nullptr;
  }
  if (!shape.empty() && ArrayRef<int64_t>(shape) != type.getShape()) {
    fail() << "inferred shape of elements literal ([" << shape << "]) does not match type (["
           << type.getShape() << "])";
    return nullptr;
  }
  if (first.is('>') && type.getNumElements()) {
    fail() << "the literal is empty, but " << type << " has elements";
    return nullptr;
  }

  std::string bytes;
  if (first.is(Token::String) ? decodeHexString(type, bytes) : decodeValues(type.getElementType(), bytes))
    return {};
  return DenseElementsAttr::getFromRawBuffer(type, {bytes.data(), bytes.size()});
}

/// Reads `: type`, unless `type` is given.
ShapedType readTypeOfElements(Parser &parser, Type type, bool mustBeStatic = true) {
  if (!type && parser.expect(':', " and the type of the elements"))
    return {};
  const char *position = parser.token.begin;
  if (!type && parser.parseType(type))
    return {};
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    parser.error(position) << "elements literal must have a shaped type, not " << type;
    return nullptr;
  }
  if (mustBeStatic && !shaped.hasStaticShape())
    return parser.refuse(position, "elements literal must have a type of static shape");
  if (shaped.hasStaticShape() && !shaped.tryGetNumElements()) {
    parser.error(position) << "the number of elements of " << type << " overflows 63 bits";
    return nullptr;
  }
  return shaped;
}

} // namespace

// dense-elements ::= `dense` `<` literal? `>` `:` type
Attribute Parser::readDenseElements(Type type) {
  ElementsLiteral literal(*this);
  if (expect('<', " after 'dense'") || literal.scan() || expect('>'))
    return {};
  ShapedType shaped = readTypeOfElements(*this, type);
  return shaped ? literal.build(shaped) : Attribute();
}

// sparse-elements ::= `sparse` `<` (literal `,` literal)? `>` `:` type
Attribute Parser::readSparseElements(Type type) {
  const char *start = token.begin;
  ElementsLiteral indexText(*this), valueText(*this);
  if (expect('<', " after 'sparse'"))
    return {};
  bool isEmpty = token.is('>');
  if (indexText.scan() || (!isEmpty && expect(',')) || valueText.scan() || expect('>'))
    return {};
  ShapedType shaped = readTypeOfElements(*this, type);
  if (!shaped)
    return {};

  int64_t rank = shaped.getRank(), count = indexText.shape.empty() ? !isEmpty : indexText.shape[0];
  SmallVector<int64_t, 2> indexShape = {count, rank};
  if (rank == 1 && indexText.shape.size() == 1)
    indexShape.pop_back();
  DenseElementsAttr indices, elements;
  if (!(indices = indexText.build(RankedTensorType::get(indexShape, IntegerType::get(getContext(), 64)))) ||
      !(elements = valueText.build(RankedTensorType::get({count}, shaped.getElementType()))))
    return {};
  for (int64_t i = 0; i < count * rank; ++i)
    if (indices.getElementBits(i) >= uint64_t(shaped.getDimSize(i % rank))) {
      error(start) << "sparse index #" << i / rank << " is not within " << shaped;
      return nullptr;
    }
  return SparseElementsAttr::get(shaped, indices, elements);
}

DenseResourceElementsHandle Parser::readResourceKey() {
  std::string key;
  if (parseKeywordOrString(&key))
    return {};
  DenseResourceElementsHandle &handle = resources[StringAttr::get(getContext(), key)];
  return handle ? handle : handle = DenseResourceElementsHandle::create(getContext(), key);
}

// resource-elements ::= `dense_resource` `<` (word | string) `>` `:` type
Attribute Parser::readResourceElements(Type type) {
  DenseResourceElementsHandle handle;
  ShapedType shaped;
  if (expect('<', " after 'dense_resource'") || !(handle = readResourceKey()) || expect('>') ||
      !(shaped = readTypeOfElements(*this, type, /*mustBeStatic=*/false)))
    return {};
  return DenseResourceElementsAttr::get(shaped, handle);
}

Attribute Parser::readDenseArrayElements(Type elementType, char closer) {
  std::string bytes;
  int64_t size = 0;
  auto parseElement = [&] {
    ++size;
    return appendScalar(*this, elementType, bytes);
  };
  if ((!token.is(closer) && parseCommaSeparatedList(parseElement)) || expect(closer, " to close the array"))
    return {};
  return DenseArrayAttr::get(elementType, size, {bytes.data(), bytes.size()});
}

// dense-array ::= `array` `<` type (`:` scalars)? `>`
Attribute Parser::readDenseArray() {
  Type type;
  const char *position = token.end;
  if (expect('<', " after 'array'") || parseType(type))
    return {};
  unsigned width = type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
  if (width != 1 && (width == 0 || width % 8 || width > 64)) {
    error(position) << "the elements of an array are i1, floats, or integers of 1 to 8 whole bytes, not "
                    << type;
    return nullptr;
  }
  if (!token.is('>') && expect(':', " after the type of the array"))
    return {};
  return readDenseArrayElements(type, '>');
}

} // namespace minir::detail
