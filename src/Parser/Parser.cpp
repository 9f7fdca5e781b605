// Tokens, lists, errors and limits: the part of AsmParser that knows nothing of the IR.
#include "IR/ContextImpl.h"
#include "Parser/ParserImpl.h"

#include <algorithm>

namespace minir {
using detail::KnownText;
using detail::Parser;
using detail::Storage;
using detail::Token;

static StringRef skipByteOrderMark(StringRef text) {
  return text.drop_front(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

Parser::Parser(const Source &source, MLIRContext *context)
    : OpAsmParser(context), lexer(skipByteOrderMark(source.text), source.firstLine), file(source.file),
      filename(StringAttr::get(context, source.name)), errorWatcher(context, [this](Diagnostic &diagnostic) {
        sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
        return failure();
      }) {
  outerParser = std::exchange(context->getImpl().parser, this);
  resumeAt(lexer.begin);
}

Parser::~Parser() { getContext()->getImpl().parser = outerParser; }

Location Parser::getLocation(const char *position) {
  auto [line, column] = lexer.getLineAndColumn(position);
  return FileLineColLoc::getUnshared(filename, line, column);
}

void Parser::pageOutAll() {
  if (file && lexer.end - lexer.begin > kPageOutStep)
    file->pageOut(lexer.begin, lexer.end);
}

InFlightDiagnostic Parser::error(const char *position) {
  if (!token.is(Token::Error))
    return minir::emitError(getLocation(position));
  // What the lexer could not read is the real cause; the caller's message goes nowhere.
  if (!sawError)
    minir::emitError(getLocation(token.begin), lexer.getError());
  return {};
}

std::nullptr_t Parser::refuse(const char *position, const Twine &message) {
  error(position) << message;
  return nullptr;
}

InFlightDiagnostic Parser::expected(const Twine &what) {
  // If the line ends here, point at its end rather than at whatever starts the next.
  bool endsLine = token.is(Token::End) || std::find(previousEnd, token.begin, '\n') != token.begin;
  InFlightDiagnostic diagnostic = error(endsLine && previousEnd != lexer.begin ? previousEnd : token.begin);
  diagnostic << "expected " << what << ", but found ";
  if (token.is(Token::End))
    diagnostic << "the end of the input";
  else
    diagnostic << "'" << token.text().take_front(40) << "'";
  return diagnostic;
}

static std::string quoteToken(char kind) {
  return "'" + (kind == Token::Arrow ? "->" : kind == Token::Ellipsis ? "..." : std::string(1, kind)) + "'";
}

ParseResult Parser::expectedToken(char kind, StringRef hint) {
  return expected(quoteToken(kind) + hint.str());
}

bool Parser::reachDeeper(unsigned level) {
  deepest = std::min(level, kMaxNesting);
  if (level > kMaxNesting) [[unlikely]]
    error() << "this type, attribute or expression is nested more than " << kMaxNesting << " deep";
  return level <= kMaxNesting;
}

KnownText Parser::measure(function_ref<const Storage *()> read) {
  unsigned outerDeepest = std::exchange(deepest, depth);
  uint64_t outerExpansion = depth ? expansion : expansion = 0;
  KnownText known = {read(), deepest - depth, expansion - outerExpansion};
  deepest = std::max(deepest, outerDeepest);
  return known;
}

const Storage *Parser::use(const KnownText &known) {
  expansion = (depth > 1 ? expansion : 0) + known.expansion;
  if (expansion > kMaxAliasExpansion + (lexer.end - lexer.begin))
    return refuse(token.begin, "the aliases here stand for more than 16 MiB of text");
  return reach(depth + known.depth) ? known.value : nullptr;
}

// A model spells the same few types, maps and dictionaries thousands of times. Guessing wrongly where one
// ends does no harm: a text is only remembered if parsing it ended exactly there, and aliases never change
// their meaning.
const Storage *Parser::readOnce(char closer, function_ref<const Storage *()> read) {
  constexpr ptrdiff_t kLongestText = 1024;
  const char *start = token.begin, *limit = start + std::min(kLongestText, lexer.end - start), *last = start;
  do
    last = static_cast<const char *>(std::memchr(last + 1, closer, limit - last - 1));
  while (last && last[-1] == '-'); // The '>' of an arrow closes nothing.
  if (!last)
    return read();

  StringRef text(start, last + 1 - start);
  if (auto entry = knownTexts.find(text); entry != knownTexts.end()) {
    const Storage *value = use(entry->second);
    resumeAt(text.end());
    return value;
  }
  KnownText known = measure(read);
  if (known.value && previousEnd == text.end())
    knownTexts.try_emplace(text, known);
  return known.value;
}

SMLoc AsmParser::getCurrentLocation() { return SMLoc::getFromPointer(Parser::of(*this).token.begin); }

Location AsmParser::getEncodedSourceLoc(SMLoc loc) {
  return Parser::of(*this).getLocation((loc.isValid() ? loc : getCurrentLocation()).getPointer());
}

InFlightDiagnostic AsmParser::emitError(SMLoc loc, const Twine &message) {
  Parser &self = Parser::of(*this);
  InFlightDiagnostic diagnostic = self.error(loc.isValid() ? loc.getPointer() : self.token.begin);
  if (self.customOp)
    diagnostic << "custom op '" << self.customOp->name.getValue() << "' ";
  diagnostic << message;
  return diagnostic;
}

ParseResult AsmParser::emitWrongKind(SMLoc loc, Type type) {
  return emitError(loc, "invalid kind of type specified: ") << type;
}

ParseResult AsmParser::emitWrongKind(SMLoc loc, Attribute attr) {
  return emitError(loc, "invalid kind of attribute specified: ") << attr;
}

ParseResult AsmParser::parsePunctuation(char kind) { return Parser::of(*this).expect(kind); }
ParseResult AsmParser::parseOptionalPunctuation(char kind) {
  return success(Parser::of(*this).consumeIf(kind));
}
ParseResult AsmParser::parseOptionalKeyword(StringRef keyword) {
  return success(Parser::of(*this).consumeWord(keyword));
}

ParseResult AsmParser::parseKeyword(StringRef keyword, const Twine &hint) {
  if (succeeded(parseOptionalKeyword(keyword)))
    return success();
  return Parser::of(*this).expected("'" + keyword.str() + "'" + hint);
}

ParseResult AsmParser::parseOptionalKeyword(StringRef *keyword) {
  Parser &self = Parser::of(*this);
  if (self.token.is(Token::Word))
    *keyword = self.token.text();
  return success(self.consumeIf(Token::Word));
}

ParseResult AsmParser::parseOptionalKeyword(StringRef *keyword, ArrayRef<StringRef> allowed) {
  bool isAllowed = std::find(allowed.begin(), allowed.end(), Parser::of(*this).token.text()) != allowed.end();
  return failure(!isAllowed || parseOptionalKeyword(keyword));
}

ParseResult AsmParser::parseKeyword(StringRef *keyword) {
  return parseOptionalKeyword(keyword) ? ParseResult(Parser::of(*this).expected("a keyword")) : ParseResult();
}

ParseResult AsmParser::parseOptionalString(std::string *string) {
  Parser &self = Parser::of(*this);
  if (string && self.token.is(Token::String))
    *string = self.token.getString(self.scratch).str();
  return success(self.consumeIf(Token::String));
}

ParseResult AsmParser::parseString(std::string *string) {
  return parseOptionalString(string) ? ParseResult(Parser::of(*this).expected("a string")) : ParseResult();
}

ParseResult AsmParser::parseOptionalKeywordOrString(std::string *string) {
  StringRef keyword;
  if (parseOptionalKeyword(&keyword))
    return parseOptionalString(string);
  *string = keyword.str();
  return success();
}

ParseResult AsmParser::parseKeywordOrString(std::string *string) {
  if (parseOptionalKeywordOrString(string))
    return Parser::of(*this).expected("a keyword or a string");
  return success();
}

ParseResult AsmParser::parseXInDimensionList() {
  Parser &self = Parser::of(*this);
  if (!self.token.is(Token::Word) || *self.token.begin != 'x')
    return self.expected("'x' in the dimension list");
  self.resumeAt(self.token.begin + 1);
  return success();
}

bool AsmParser::atInteger() {
  const Token &token = Parser::of(*this).token;
  return token.is(Token::Integer) || token.is('-') || token.isWord("true") || token.isWord("false");
}

ParseResult AsmParser::parseIntegerBits(uint64_t &bits, unsigned width, bool isSigned) {
  Parser &self = Parser::of(*this);
  if (bits = self.consumeWord("true"); bits || self.consumeWord("false"))
    return success();
  bool isNegative = self.consumeIf('-');
  if (!self.token.is(Token::Integer))
    return self.expected("an integer");
  std::optional<uint64_t> magnitude = self.token.getInteger();
  uint64_t largest = ~uint64_t(0) >> (64 - width + isSigned);
  if (!magnitude || *magnitude > (!isNegative ? largest : isSigned ? largest + 1 : 0))
    return self.error() << "integer value is out of range";
  bits = isNegative ? -*magnitude : *magnitude;
  self.advance();
  return success();
}

ParseResult AsmParser::parseInteger(APInt &result) {
  int64_t value = 0;
  ParseResult status = parseInteger(value);
  result = APInt(64, value);
  return status;
}

ParseResult AsmParser::parseFloat(const fltSemantics &format, APFloat &result) {
  Attribute attr = Parser::of(*this).readNumber(FloatType::getWithSemantics(getContext(), format));
  if (attr)
    result = cast<FloatAttr>(attr).getValue();
  return success(bool(attr));
}

ParseResult AsmParser::parseFloat(double &result) {
  APFloat value(0.0);
  ParseResult status = parseFloat(APFloat::IEEEdouble(), value);
  result = value.convertToDouble();
  return status;
}

ParseResult AsmParser::parseCommaSeparatedList(Delimiter delimiter, function_ref<ParseResult()> parseElement,
                                               StringRef hint) {
  Parser &self = Parser::of(*this);
  char open = " ([<{([<{"[int(delimiter)], close = " )]>})]>}"[int(delimiter)];
  if (delimiter >= Delimiter::OptionalParen && !self.token.is(open))
    return success();
  if (delimiter != Delimiter::None) {
    if (self.expect(open, hint))
      return failure();
    if (self.consumeIf(close))
      return success();
  }
  do {
    if (parseElement())
      return failure();
  } while (self.consumeIf(','));
  if (delimiter == Delimiter::None || self.consumeIf(close))
    return success();
  return self.expected(quoteToken(close) + " or ','" + hint.str());
}

} // namespace minir
