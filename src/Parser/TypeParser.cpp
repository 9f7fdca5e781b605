// Parses types.
#include "Parser/ParserImpl.h"

#include "minir/IR/EnumAttr.h"

#include <algorithm>

namespace minir {
using detail::Parser;
using detail::Token;

/// The digits of `i32`, `si8` or `ui64`; empty for any other word.
static StringRef getIntegerWidthText(StringRef word) {
  StringRef digits = word.starts_with('i')                              ? word.drop_front(1)
                     : word.starts_with("si") || word.starts_with("ui") ? word.drop_front(2)
                                                                        : "";
  return std::all_of(digits.begin(), digits.end(), [](char c) { return detail::isDecimalDigit(c); }) ? digits
                                                                                                     : "";
}

static Type getTypeWithoutParameters(StringRef word, MLIRContext *context) {
  if (word == "f32")
    return Float32Type::get(context);
  if (word == "index")
    return IndexType::get(context);
  if (word == "none")
    return NoneType::get(context);
  bool mayBeFloat = word.starts_with('f') || word.starts_with('b');
  const fltSemantics *format = mayBeFloat ? APFloat::lookupSemantics(word) : nullptr;
  return format ? FloatType::getWithSemantics(context, *format) : Type();
}

static bool isShapedTypeName(StringRef word) {
  return word == "tensor" || word == "memref" || word == "vector";
}

/// The float types that MLIR has and we do not: f80, f128, tf32, f4E2M1FN and so on.
static bool isUnsupportedFloatName(StringRef word) {
  return word == "f80" || word == "f128" || word == "tf32" || word.starts_with("f6E") ||
         word.starts_with("f4E");
}

bool Parser::atType() const {
  if (!token.is(Token::Word))
    return token.is('(') || token.is(Token::BangName);
  StringRef word = token.text();
  return isShapedTypeName(word) || getTypeWithoutParameters(word, getContext()) || word == "complex" ||
         word == "tuple" || !getIntegerWidthText(word).empty() || isUnsupportedFloatName(word);
}

static Type readIntegerType(Parser &parser, StringRef digits) {
  uint64_t width = 0;
  for (char digit : digits)
    if ((width = width * 10 + digit - '0') > IntegerType::kMaxWidth)
      return parser.refuse(parser.token.begin,
                           "an integer type has at most " + Twine(IntegerType::kMaxWidth) + " bits");
  char first = *parser.token.begin;
  parser.advance();
  return IntegerType::get(parser.getContext(), width,
                          first == 'i'   ? IntegerType::Signless
                          : first == 's' ? IntegerType::Signed
                                         : IntegerType::Unsigned);
}

// complex-type ::= `complex` `<` type `>`
static Type readComplexType(Parser &parser) {
  Type element;
  const char *position = parser.token.end;
  if (parser.expect('<', " in complex type") || parser.parseType(element) ||
      parser.expect('>', " in complex type"))
    return {};
  if (!ComplexType::isValidElementType(element))
    return parser.refuse(position, "invalid element type for complex: it must be an integer or a float");
  return ComplexType::get(element);
}

static ParseResult readTypesIn(AsmParser &parser, AsmParser::Delimiter delimiter,
                               SmallVectorImpl<Type> &types, StringRef hint = {}) {
  return parser.parseCommaSeparatedList(
      delimiter, [&] { return parser.parseType(types.emplace_back()); }, hint);
}

Type Parser::readType() {
  Nested nested(*this);
  if (!nested)
    return {};
  if (token.is('('))
    return readFunctionType();
  if (token.is(Token::BangName))
    return Type(readAliasOrDialectSymbol());

  StringRef word = token.is(Token::Word) ? token.text() : "";
  if (isShapedTypeName(word))
    return Type(readOnce('>', [&] { return readShapedType().getImpl(); }));
  if (Type type = getTypeWithoutParameters(word, getContext())) {
    advance();
    return type;
  }
  if (StringRef digits = getIntegerWidthText(word); !digits.empty())
    return readIntegerType(*this, digits);
  if (consumeWord("complex"))
    return readComplexType(*this);
  if (consumeWord("tuple")) {
    SmallVector<Type, 4> types;
    return readTypesIn(*this, Delimiter::LessGreater, types, " in tuple type")
               ? Type()
               : TupleType::get(getContext(), types);
  }
  if (isUnsupportedFloatName(word))
    return refuse(token.begin,
                  "type '" + word.str() +
                      "' is not supported; the float types are f16, bf16, f32, f64 and those of 8 bits");
  expected("a type");
  return {};
}

// result-types ::= `(` types `)` | type
ParseResult Parser::readResultTypes(SmallVectorImpl<Type> &types) {
  return token.is('(') ? readTypesIn(*this, Delimiter::Paren, types) : parseType(types.emplace_back());
}

// function-type ::= `(` types `)` `->` result-types
Type Parser::readFunctionType() {
  SmallVector<Type, 4> inputs, results;
  if (readTypesIn(*this, Delimiter::Paren, inputs) || expect(Token::Arrow, " in function type") ||
      readResultTypes(results))
    return {};
  return FunctionType::get(getContext(), inputs, results);
}

// size ::= `?` | decimal-integer
ParseResult Parser::readSize(int64_t &size) {
  if (consumeIf('?')) {
    size = ShapedType::kDynamic;
    return success();
  }
  if (!token.is(Token::Integer))
    return expected("a dimension size");
  if (token.isHexInteger()) // The start of `0xf32`.
    token.end = token.begin + 1;
  std::optional<uint64_t> value = token.getInteger();
  if (!value || *value > uint64_t(INT64_MAX))
    return error() << "invalid dimension: it does not fit in 63 bits";
  size = *value;
  // Lexing the rest, `x4x4xf32`, as one word again for each size would take quadratic time.
  if (*token.end == 'x')
    token = {Token::Word, previousEnd = token.end, token.end + 1};
  else
    advance();
  return success();
}

ParseResult Parser::readSizeSeparator() {
  if (!token.is(Token::Word) || *token.begin != 'x')
    return expected("'x' in dimension list");
  resumeAt(token.begin + 1);
  return success();
}

ParseResult AsmParser::parseDimensionList(SmallVectorImpl<int64_t> &dimensions, bool allowDynamic,
                                          bool withTrailingX) {
  Parser &self = Parser::of(*this);
  while (self.token.is(Token::Integer) || self.token.is('?')) {
    if (!allowDynamic && self.token.is('?'))
      return self.expected("a static size");
    if (self.readSize(dimensions.emplace_back()))
      return failure();
    if (!withTrailingX && *self.token.begin != 'x')
      break;
    if (self.readSizeSeparator())
      return failure();
  }
  return success();
}

// vector-type ::= `vector` `<` ((integer | `[` integer `]`) `x`)* type `>`
static Type readVectorBody(Parser &parser) {
  SmallVector<int64_t, 4> shape;
  SmallVector<bool, 4> scalable;
  while (parser.token.is(Token::Integer) || parser.token.is('[')) {
    scalable.push_back(parser.consumeIf('['));
    const char *position = parser.token.begin;
    if (parser.readSize(shape.emplace_back()) || (scalable.back() && parser.expect(']')) ||
        parser.readSizeSeparator())
      return {};
    if (shape.back() <= 0)
      return parser.refuse(position, "the sizes of a vector must be positive constants");
  }
  const char *position = parser.token.begin;
  Type element = parser.readType();
  if (element && !VectorType::isValidElementType(element))
    return parser.refuse(position, "invalid vector element type: it must be an integer, index or float");
  return element ? VectorType::get(shape, element, scalable) : Type();
}

// tensor-type ::= `tensor` `<` (size `x`)* type (`,` encoding)? `>` | `tensor` `<` `*` `x` type `>`
// memref-type ::= `memref` `<` ((size `x`)* | `*` `x`) type (`,` layout)? (`,` memory-space)? `>`
static Type readTensorOrMemRefBody(Parser &parser, bool isTensor) {
  SmallVector<int64_t, 4> shape;
  bool isRanked = !parser.consumeIf('*');
  if (isRanked ? parser.parseDimensionList(shape) : parser.readSizeSeparator())
    return {};
  const char *position = parser.token.begin;
  Type element = parser.readType();
  if (!element)
    return {};
  if (!(isTensor ? TensorType::isValidElementType(element) : BaseMemRefType::isValidElementType(element))) {
    parser.error(position) << "invalid " << (isTensor ? "tensor" : "memref") << " element type: " << element;
    return Type();
  }

  Attribute attr;
  position = parser.token.end;
  if (parser.consumeIf(',') && parser.parseAttribute(attr))
    return {};
  auto layout = dyn_cast<MemRefLayoutAttrInterface>(attr);
  if (!isRanked && (isTensor ? attr : layout))
    return parser.refuse(position, isTensor ? "an unranked tensor has no encoding"
                                            : "an unranked memref has no layout");
  if (isTensor)
    return isRanked ? Type(RankedTensorType::get(shape, element, attr)) : UnrankedTensorType::get(element);

  Attribute space = layout ? Attribute() : attr;
  if (layout && parser.consumeIf(',') && parser.parseAttribute(space))
    return {};
  if (space && !isa<IntegerAttr, StringAttr, DictionaryAttr, OpaqueAttr, EnumAttrBase>(space) &&
      space.getStorageKind() != StorageKind::DialectAttr)
    return parser.refuse(
        position,
        "unsupported memory space: it must be an integer, a string, a dictionary or a dialect's attribute");
  if (!isRanked)
    return UnrankedMemRefType::get(element, space);
  auto strided = dyn_cast<StridedLayoutAttr>(layout);
  if (layout && (strided ? strided.getStrides().size() : layout.getAffineMap().getNumDims()) != shape.size())
    return parser.refuse(position, "the layout does not have the memref's rank, " + Twine(shape.size()));
  return MemRefType::get(shape, element, Attribute(layout), space);
}

Type Parser::readShapedType() {
  char initial = *token.begin;
  advance();
  if (expect('<', " in shaped type"))
    return {};
  Type type = initial == 'v' ? readVectorBody(*this) : readTensorOrMemRefBody(*this, initial == 't');
  return type && succeeded(expect('>', " in shaped type")) ? type : Type();
}

ParseResult AsmParser::parseType(Type &result) {
  return success(bool(result = Parser::of(*this).readType()));
}

OptionalParseResult AsmParser::parseOptionalType(Type &result) {
  return Parser::of(*this).atType() ? OptionalParseResult(parseType(result)) : std::nullopt;
}

ParseResult AsmParser::parseTypeList(SmallVectorImpl<Type> &result) {
  do {
    if (parseType(result.emplace_back()))
      return failure();
  } while (Parser::of(*this).consumeIf(','));
  return success();
}

ParseResult AsmParser::parseColonTypeList(SmallVectorImpl<Type> &result) {
  return failure(parseColon() || parseTypeList(result));
}

ParseResult AsmParser::parseOptionalColonTypeList(SmallVectorImpl<Type> &result) {
  return failure(succeeded(parseOptionalColon()) && parseTypeList(result));
}

ParseResult AsmParser::parseArrowTypeList(SmallVectorImpl<Type> &result) {
  return failure(parseArrow() || Parser::of(*this).readResultTypes(result));
}

ParseResult AsmParser::parseOptionalArrowTypeList(SmallVectorImpl<Type> &result) {
  return failure(succeeded(parseOptionalArrow()) && Parser::of(*this).readResultTypes(result));
}

} // namespace minir
