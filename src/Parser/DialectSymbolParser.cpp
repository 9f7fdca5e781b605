// Parses what starts with `#` or `!`: an alias, or an attribute or type of a dialect.
//
//   dialect-symbol ::= (`#` | `!`) dialect (`.` name body? | body)       body ::= `<` balanced text `>`
#include "Parser/ParserImpl.h"

#include "minir/IR/Dialect.h"

namespace minir {
using detail::Parser;
using detail::Storage;
using detail::Token;

/// The position after the bracket that closes the `<` at `position`.
static const char *skipBalanced(Parser &parser, const char *position) {
  constexpr StringRef kOpeners = "<[({", kClosers = ">])}";
  SmallVector<const char *, 8> open;
  do {
    char c = *position;
    if (position == parser.lexer.end || (kClosers.contains(c) && kOpeners[kClosers.find(c)] != *open.back()))
      return parser.refuse(open.back(),
                           "unbalanced '" + Twine(*open.back()) + "' in a dialect's type or attribute");
    if (c == '"') {
      Token string;
      parser.lexer.lex(position, string);
      if (string.is(Token::Error))
        return parser.refuse(position, parser.lexer.getError());
      position = string.end;
      continue;
    }
    if (kOpeners.contains(c))
      open.push_back(position);
    else if (kClosers.contains(c))
      open.pop_back();
    position += c == '-' && position[1] == '>' ? 2 : 1;
  } while (!open.empty());
  return position;
}

/// Keeps the text of a symbol whose dialect is unknown.
static const Storage *readOpaqueSymbol(Parser &parser, StringRef dialectName, Type type) {
  MLIRContext *context = parser.getContext();
  Token name = parser.token;
  if (!context->allowsUnregisteredDialects())
    return parser.refuse(name.begin, "'" + name.text().str() + "' is of the unregistered dialect '" +
                                         dialectName.str() +
                                         "'; --allow-unregistered-dialect keeps it as it is");
  if (dialectName.empty() || detail::isDecimalDigit(dialectName[0]) || dialectName.contains('-'))
    return parser.refuse(name.begin, "'" + dialectName.str() + "' is not a valid name for a dialect");
  const char *end = *name.end == '<' ? skipBalanced(parser, name.end) : name.end;
  if (!end)
    return nullptr;
  parser.resumeAt(end);

  const char *start = dialectName.end() + 1;
  StringRef body(start, end - start - (*dialectName.end() == '<'));
  StringAttr dialect = StringAttr::get(context, dialectName);
  if (name.is(Token::BangName))
    return OpaqueType::get(dialect, body).getImpl();
  if (!type && parser.consumeIf(':') && parser.parseType(type))
    return nullptr;
  return OpaqueAttr::get(dialect, body, type ? type : NoneType::get(context)).getImpl();
}

/// The `: type` after an attribute is needed to make it, so it is read first. `end` gets the position after
/// it.
static ParseResult readTypeAhead(Parser &parser, const char *nameEnd, Type &type, const char *&end) {
  const char *start = parser.token.begin,
             *bodyEnd = *nameEnd == '<' ? skipBalanced(parser, nameEnd) : nameEnd;
  if (!bodyEnd)
    return failure();
  parser.resumeAt(bodyEnd);
  if (parser.consumeIf(':')) {
    if (parser.parseType(type))
      return failure();
    end = parser.previousEnd;
  }
  parser.resumeAt(start);
  return success();
}

/// Lets the dialect read its own symbol, starting at the name after its own.
static const Storage *readRegisteredSymbol(Parser &parser, Dialect &dialect, StringRef dialectName,
                                           Type type) {
  bool isType = parser.token.is(Token::BangName);
  SMLoc outerName = std::exchange(parser.nameLoc, parser.getCurrentLocation());
  const char *nameEnd = parser.token.end, *typeEnd = nullptr;
  parser.resumeAt(dialectName.end() + 1);

  const Storage *result = nullptr;
  const detail::ClassSyntax *syntax =
      detail::findClassSyntax(parser.getContext(), isType, dialectName, parser.token.text());
  if (syntax && syntax->isTyped && !type && readTypeAhead(parser, nameEnd, type, typeEnd))
    return nullptr;
  const EnumInfo *enumInfo = isType ? nullptr : dialect.lookupEnum(parser.token.text());
  if (enumInfo || (syntax && syntax->syntax)) {
    parser.advance();
    result = enumInfo ? parser.readAngledEnum(*enumInfo).getImpl() : parser.readParams(*syntax, type);
  } else {
    result = isType ? dialect.parseType(parser).getImpl() : dialect.parseAttribute(parser, type).getImpl();
  }

  if (!result && !parser.sawError)
    parser.error(parser.nameLoc.getPointer())
        << "dialect '" << dialectName << "' has no such " << (isType ? "type" : "attribute");
  parser.nameLoc = outerName;
  if (parser.sawError || (*dialectName.end() == '<' && parser.expect('>')))
    return nullptr;
  if (typeEnd && parser.token.is(':'))
    parser.resumeAt(typeEnd);
  return result;
}

const Storage *Parser::readParams(const ClassSyntax &syntax, Type attributeType) {
  Nested nested(*this);
  const Storage *result = nested ? syntax.parse(syntax, *this, getContext(), attributeType) : nullptr;
  if (!result && !sawError)
    error() << "cannot read the parameters of '" << syntax.name << "'";
  return sawError ? nullptr : result;
}

/// What a dialect that does not say otherwise reads: a name, and what the class of that name makes of the
/// rest.
static const Storage *readNameAndParams(const Dialect &dialect, Parser &parser, bool isType, Type type) {
  const detail::ClassSyntax *syntax =
      detail::findClassSyntax(parser.getContext(), isType, dialect.getNamespace(), parser.token.text());
  if (!syntax || !syntax->parse)
    return nullptr;
  parser.advance();
  return parser.readParams(*syntax, type);
}

Type Dialect::parseType(AsmParser &parser) const {
  return Type(readNameAndParams(*this, Parser::of(parser), /*isType=*/true, Type()));
}

Attribute Dialect::parseAttribute(AsmParser &parser, Type type) const {
  return Attribute(readNameAndParams(*this, Parser::of(parser), /*isType=*/false, type));
}

bool AsmParser::atShortForm(TypeID id) {
  const detail::ClassSyntax *syntax = detail::findClassSyntax(getContext(), id);
  const Token &token = Parser::of(*this).token;
  return syntax && syntax->hasShortForm && !token.is(Token::BangName) && !token.is(Token::HashName);
}

bool AsmParser::atShortForm(const EnumInfo &) { return Parser::of(*this).token.is('<'); }

const Storage *AsmParser::readShortForm(TypeID id, Type attributeType) {
  return Parser::of(*this).readParams(*detail::findClassSyntax(getContext(), id), attributeType);
}

const Storage *AsmParser::readShortForm(const EnumInfo &info) {
  return Parser::of(*this).readAngledEnum(info).getImpl();
}

const Storage *Parser::readAliasOrDialectSymbol(Type type) {
  StringRef name = token.text();
  if (name.contains('.') || *token.end == '<') {
    StringRef dialectName = name.drop_front().take_front(name.find('.') - 1);
    Dialect *dialect = getContext()->getOrLoadDialect(dialectName);
    std::string mnemonic = name.front() + name.split('.').second.str();
    bool isKept = dialect && getContext()->allowsUnregisteredDialects() && dialect->lacks(mnemonic);
    return dialect && !isKept ? readRegisteredSymbol(*this, *dialect, dialectName, type)
                              : readOpaqueSymbol(*this, dialectName, type);
  }
  auto alias = aliases.find(name);
  if (alias == aliases.end())
    return refuse(token.begin, "undefined alias '" + name.str() + "'");
  const Storage *value = use(alias->second);
  advance();
  return value;
}

} // namespace minir
