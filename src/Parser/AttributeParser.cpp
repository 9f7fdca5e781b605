// Parses attributes, apart from those with many elements (ElementsParser.cpp) and locations.
#include "Parser/ParserImpl.h"

#include "minir/IR/EnumAttr.h"

namespace minir {
using detail::Parser;
using detail::Token;

/// Most literals have few digits and a small exponent. Then a double holds both the digits and the power of
/// ten exactly, so one multiplication or division rounds correctly, several times as fast as the general way.
static double convertFloatLiteral(const Token &literal) {
  static constexpr double kPowersOfTen[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  constexpr uint64_t kMostDigits = uint64_t(1) << 53;
  uint64_t digits = 0;
  const char *next = literal.begin, *point = nullptr;
  for (; next != literal.end && *next != 'e' && *next != 'E' && digits < kMostDigits; ++next) {
    if (*next == '.')
      point = next;
    else
      digits = 10 * digits + (*next - '0');
  }
  StringRef power = StringRef(next, literal.end - next).drop_front().ltrim("+");
  int16_t exponent = 0;
  if (digits < kMostDigits && point && (power.empty() || !power.getAsInteger(10, exponent))) {
    ptrdiff_t scale = exponent - (next - point - 1);
    if (scale > -std::ssize(kPowersOfTen) && scale < std::ssize(kPowersOfTen))
      return scale < 0 ? double(digits) / kPowersOfTen[-scale] : double(digits) * kPowersOfTen[scale];
  }
  double value = 0;
  literal.text().getAsDouble(value);
  return value;
}

std::optional<uint64_t> Parser::convertNumber(const Token &literal, bool isNegative, Type type) {
  auto fail = [&](StringRef problem) {
    error(literal.begin) << problem << " " << type;
    return std::nullopt;
  };
  if (!type.isIntOrIndexOrFloat())
    return fail("a number cannot have type");
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  if (width > 64)
    return fail("constants have at most 64 bits in minir, so they cannot have type");

  if (literal.is(Token::Float)) {
    if (!type.isFloat())
      return fail("a floating point value is not valid for type");
    double value = convertFloatLiteral(literal);
    return cast<FloatType>(type).getFloatSemantics().encode(isNegative ? -value : value);
  }

  std::optional<uint64_t> magnitude = literal.getInteger();
  uint64_t mask = maskOfWidth(width);
  if (type.isFloat()) {
    if (!literal.isHexInteger())
      return fail("unexpected decimal integer literal: add a trailing '.' to make it a value of type");
    if (isNegative)
      return fail("a hexadecimal literal gives the bits and takes no leading minus, for type");
    return magnitude && *magnitude <= mask ? magnitude
                                           : fail("hexadecimal float constant out of range for type");
  }
  if (isNegative && type.isUnsignedInteger())
    return fail("a negative integer is not valid for the unsigned type");
  bool isSigned = type.isIndex() || type.isSignedInteger();
  if (!magnitude || *magnitude > (isNegative ? mask / 2 + (width > 0) : isSigned ? mask / 2 : mask))
    return fail("integer constant out of range for type");
  return (isNegative ? -*magnitude : *magnitude) & mask;
}

// number ::= `-`? (integer | float) (`:` type)?
Attribute Parser::readNumber(Type type) {
  bool isNegative = consumeIf('-');
  Token literal = token;
  if (!consumeIf(Token::Integer) && !consumeIf(Token::Float)) {
    expected("an integer or floating point value");
    return nullptr;
  }
  if (!type && consumeIf(':') && parseType(type))
    return {};
  if (!type)
    type =
        literal.is(Token::Float) ? Type(Float64Type::get(getContext())) : IntegerType::get(getContext(), 64);
  std::optional<uint64_t> bits = convertNumber(literal, isNegative, type);
  if (!bits)
    return {};
  return type.isFloat() ? Attribute(FloatAttr::getFromBits(type, *bits))
                        : IntegerAttr::get(type, int64_t(*bits));
}

// string-attribute ::= string (`:` type)?
static Attribute readStringAttr(Parser &parser, Type type) {
  Token literal = parser.token;
  parser.advance();
  if (!type && parser.consumeIf(':') && parser.parseType(type))
    return {};
  return StringAttr::get(literal.getString(parser.scratch), type ? type : NoneType::get(parser.getContext()));
}

// symbol-reference ::= symbol-name (`::` symbol-name)*
static Attribute readSymbolReference(Parser &parser) {
  StringAttr root, name;
  SmallVector<FlatSymbolRefAttr, 2> nested;
  if (parser.parseSymbolName(root))
    return {};
  while (parser.token.is(':') && *parser.token.end == ':') {
    parser.resumeAt(parser.token.end + 1);
    if (parser.parseSymbolName(name))
      return {};
    nested.push_back(SymbolRefAttr::get(name));
  }
  return SymbolRefAttr::get(root, nested);
}

// array ::= `[` attributes `]`
static Attribute readArrayAttr(Parser &parser) {
  SmallVector<Attribute, 8> elements;
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                     [&] { return parser.parseAttribute(elements.emplace_back()); }))
    return {};
  return ArrayAttr::get(parser.getContext(), elements);
}

ParseResult Parser::checkDistinctNames(ArrayRef<NamedAttribute> attrs, const char *position) {
  if (attrs.size() < 2)
    return success();
  SmallVector<NamedAttribute, 8> sorted(attrs);
  DictionaryAttr::sortInPlace(sorted);
  for (size_t i = 1; i < sorted.size(); ++i)
    if (sorted[i].getName() == sorted[i - 1].getName())
      return error(position) << "duplicate key '" << sorted[i].getName().getValue()
                             << "' in dictionary attribute";
  return success();
}

// dictionary ::= `{` ((word | string) (`=` attribute)?),* `}`
Attribute Parser::readDictionary() {
  SmallVector<NamedAttribute, 8> entries;
  auto parseEntry = [&]() -> ParseResult {
    StringRef text = token.is(Token::Word)     ? token.text()
                     : token.is(Token::String) ? token.getString(scratch)
                                               : "";
    if (text.empty())
      return expected("a valid attribute name");
    StringAttr name = StringAttr::get(getContext(), text);
    advance();
    Attribute value = consumeIf('=') ? readAttribute() : UnitAttr::get(getContext());
    if (value)
      entries.push_back({name, value});
    return success(bool(value));
  };
  const char *start = token.begin;
  if (parseCommaSeparatedList(Delimiter::Braces, parseEntry, " in attribute dictionary") ||
      checkDistinctNames(entries, start))
    return {};
  return DictionaryAttr::get(getContext(), entries);
}

static Attribute readAffineMapAttr(Parser &parser) {
  AffineMap map;
  parser.advance();
  if (parser.expect('<', " in affine map") || parser.parseAffineMap(map) ||
      parser.expect('>', " in affine map"))
    return {};
  return AffineMapAttr::get(map);
}

// integer-set-attribute ::= `affine_set` `<` integer-set `>`
static Attribute readIntegerSetAttr(Parser &parser, Type) {
  IntegerSet set;
  parser.advance();
  if (parser.expect('<', " in integer set") || parser.parseIntegerSet(set) ||
      parser.expect('>', " in integer set"))
    return {};
  return IntegerSetAttr::get(set);
}

// strided-layout ::= `strided` `<` `[` strides `]` (`,` `offset` `:` stride)? `>`
static Attribute readStridedLayout(Parser &parser) {
  auto parseStride = [&](int64_t &stride) {
    stride = ShapedType::kDynamic;
    return failure(!parser.consumeIf('?') && parser.parseInteger(stride));
  };
  SmallVector<int64_t, 4> strides;
  int64_t offset = 0;
  if (parser.expect('<', " after 'strided'") ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                     [&] { return parseStride(strides.emplace_back()); }) ||
      (parser.consumeIf(',') &&
       (parser.parseKeyword("offset") || parser.expect(':') || failed(parseStride(offset)))) ||
      parser.expect('>'))
    return {};
  return StridedLayoutAttr::get(parser.getContext(), offset, strides);
}

// distinct-attribute ::= `distinct` `[` integer `]` `<` attribute? `>`
static Attribute readDistinctAttr(Parser &parser) {
  const char *start = parser.token.begin;
  uint64_t id = 0;
  Attribute referenced = UnitAttr::get(parser.getContext());
  if (parser.expect('[', " after 'distinct'") || parser.parseInteger(id) ||
      parser.expect(']', " to close the distinct ID") || parser.expect('<', " after the distinct ID") ||
      (!parser.token.is('>') && parser.parseAttribute(referenced)) ||
      parser.expect('>', " to close the distinct attribute"))
    return {};
  DistinctAttr &attr = parser.distinctAttrs[id];
  if (!attr)
    attr = DistinctAttr::create(referenced);
  if (attr.getReferencedAttr() != referenced) {
    parser.error(start) << "this distinct ID refers to " << attr.getReferencedAttr() << " earlier on";
    return nullptr;
  }
  return attr;
}

namespace {
/// A kind of attribute that starts with a word.
struct AttributeWord {
  StringRef word;
  Attribute (*read)(Parser &, Type);
  bool readsWordItself = false;
};
} // namespace

static constexpr AttributeWord kAttributeWords[] = {
    {"affine_map",
     [](Parser &p, Type) {
       return Attribute(p.readOnce('>', [&] { return readAffineMapAttr(p).getImpl(); }));
     },
     true},
    {"dense", [](Parser &p, Type type) { return p.readDenseElements(type); }},
    {"array", [](Parser &p, Type) { return p.readDenseArray(); }},
    {"true", [](Parser &p, Type) { return Attribute(BoolAttr::get(p.getContext(), true)); }},
    {"false", [](Parser &p, Type) { return Attribute(BoolAttr::get(p.getContext(), false)); }},
    {"unit", [](Parser &p, Type) { return Attribute(UnitAttr::get(p.getContext())); }},
    {"dense_resource", [](Parser &p, Type type) { return p.readResourceElements(type); }},
    {"sparse", [](Parser &p, Type type) { return p.readSparseElements(type); }},
    {"strided", [](Parser &p, Type) { return readStridedLayout(p); }},
    {"distinct", [](Parser &p, Type) { return readDistinctAttr(p); }},
    {"loc", [](Parser &p, Type) { return Attribute(p.readLocation()); }, true},
    {"affine_set", readIntegerSetAttr, true},
};

bool Parser::atAttribute() const {
  for (const AttributeWord &kind : kAttributeWords)
    if (token.isWord(kind.word))
      return true;
  return token.is('[') || token.is('-') || token.is(Token::Integer) || token.is(Token::Float) ||
         token.is(Token::String) || token.is(Token::SymbolName) || token.is(Token::HashName) || atType();
}

bool Parser::atAttribute(TypeID id) const {
  if (id == TypeID::get<StringAttr>())
    return token.is(Token::String);
  if (id == TypeID::get<SymbolRefAttr>() || id == TypeID::get<FlatSymbolRefAttr>())
    return token.is(Token::SymbolName);
  if (id == TypeID::get<ArrayAttr>())
    return token.is('[');
  if (id == TypeID::get<DictionaryAttr>())
    return token.is('{');
  if (id == TypeID::get<TypeAttr>())
    return atType();
  if (id == TypeID::get<UnitAttr>())
    return token.isWord("unit");
  bool atBool = token.isWord("true") || token.isWord("false");
  if (id == TypeID::get<BoolAttr>())
    return atBool;
  if (id == TypeID::get<IntegerAttr>() || id == TypeID::get<FloatAttr>())
    return atBool || token.is('-') || token.is(Token::Integer) || token.is(Token::Float);
  return atAttribute();
}

bool AsmParser::atAttributeOf(TypeID id) { return Parser::of(*this).atAttribute(id); }

Attribute Parser::readAttribute(Type type) {
  Nested nested(*this);
  if (!nested)
    return {};
  switch (token.kind) {
  case '[':
    return Attribute(readOnce(']', [&] { return readArrayAttr(*this).getImpl(); }));
  case '{':
    return Attribute(readOnce('}', [&] { return readDictionary().getImpl(); }));
  case '-':
  case Token::Integer:
  case Token::Float:
    return readNumber(type);
  case Token::String:
    return readStringAttr(*this, type);
  case Token::SymbolName:
    return readSymbolReference(*this);
  case Token::HashName:
    return Attribute(readAliasOrDialectSymbol(type));
  }
  for (const AttributeWord &kind : kAttributeWords) {
    if (!token.isWord(kind.word))
      continue;
    if (!kind.readsWordItself)
      advance();
    return kind.read(*this, type);
  }
  if (!atType()) {
    expected("an attribute value");
    return nullptr;
  }
  Type value = readType();
  return value ? TypeAttr::get(value) : Attribute();
}

static std::optional<uint64_t> symbolizeToken(const EnumInfo &info, const Token &token,
                                              std::string &scratch) {
  if (token.is(Token::End))
    return std::nullopt;
  return info.symbolize(token.is(Token::String) ? token.getString(scratch) : token.text());
}

bool Parser::atEnumCase(const EnumInfo &info) {
  return (token.is(Token::Word) || token.is(Token::String)) && symbolizeToken(info, token, scratch);
}

bool Parser::atNextMember() {
  return token.is(',') && peekAfter(token).is(Token::Word) && peekAfter(peekAfter(token)).is('=');
}

std::optional<uint64_t> Parser::readEnumCases(const EnumInfo &info, EnumList list) {
  uint64_t value = 0;
  auto goesOn = [&] {
    if (list == EnumList::InQuotes || !(token.is('|') || (token.is(',') && info.separator.contains(','))))
      return list == EnumList::Enclosed && consumeIf(',');
    // What follows the list may start with a separator too.
    if (list == EnumList::Open && (atNextMember() || !symbolizeToken(info, peekAfter(token), scratch)))
      return false;
    advance();
    return true;
  };
  do {
    std::optional<uint64_t> bits = symbolizeToken(info, token, scratch);
    if (!bits) {
      std::string names;
      for (const EnumCase &known : info.cases)
        names += (names.empty() ? "" : ", ") + known.name.str();
      expected("one of [" + names + "]");
      return std::nullopt;
    }
    value |= *bits;
    advance();
  } while (info.isBitmask && goesOn());
  return value;
}

Attribute Parser::readAngledEnum(const EnumInfo &info) {
  std::optional<uint64_t> value;
  if (expect('<') || !(value = readEnumCases(info, EnumList::Enclosed)) || expect('>'))
    return {};
  return EnumAttrBase::get(getContext(), info, *value);
}

ParseResult AsmParser::parseAttribute(Attribute &result, Type type) {
  return success(bool(result = Parser::of(*this).readAttribute(type)));
}

OptionalParseResult AsmParser::parseOptionalAttribute(Attribute &result, Type type) {
  return Parser::of(*this).atAttribute() ? OptionalParseResult(parseAttribute(result, type)) : std::nullopt;
}

ParseResult AsmParser::parseOptionalAttrDict(NamedAttrList &result) {
  if (!Parser::of(*this).token.is('{'))
    return success();
  Attribute dictionary = Parser::of(*this).readAttribute();
  if (dictionary)
    result.append(cast<DictionaryAttr>(dictionary).getValue());
  return success(bool(dictionary));
}

ParseResult AsmParser::parseOptionalAttrDictWithKeyword(NamedAttrList &result) {
  Parser &self = Parser::of(*this);
  if (!self.consumeWord("attributes"))
    return success();
  return self.token.is('{') ? parseOptionalAttrDict(result) : self.expect('{', " after 'attributes'");
}

ParseResult AsmParser::parseOptionalSymbolName(StringAttr &result) {
  Parser &self = Parser::of(*this);
  if (self.token.is(Token::SymbolName))
    result = StringAttr::get(getContext(), self.token.getString(self.scratch));
  return success(self.consumeIf(Token::SymbolName));
}

ParseResult AsmParser::parseSymbolName(StringAttr &result) {
  return parseOptionalSymbolName(result) ? ParseResult(Parser::of(*this).expected("a symbol name such as @f"))
                                         : ParseResult();
}

ParseResult AsmParser::parseSymbolName(StringAttr &result, StringRef name, NamedAttrList &attrs) {
  if (parseSymbolName(result))
    return failure();
  attrs.append(name, result);
  return success();
}

} // namespace minir
