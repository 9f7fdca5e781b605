// Parses locations.
#include "Parser/ParserImpl.h"

namespace minir {
using detail::Parser;
using detail::Token;

static LocationAttr readLocationBody(Parser &parser);

// position ::= string `:` line (`:` column (`to` line? `:` column)?)?
static LocationAttr readFilePosition(Parser &parser, StringAttr file) {
  unsigned line = 0, column = 0;
  if (parser.parseInteger(line) || (parser.consumeIf(':') && parser.parseInteger(column)))
    return {};
  unsigned endLine = line, endColumn = column;
  if (parser.consumeWord("to") && ((!parser.token.is(':') && parser.parseInteger(endLine)) ||
                                   parser.expect(':') || parser.parseInteger(endColumn)))
    return {};
  return FileLineColLoc::get(file, line, column, endLine, endColumn);
}

// name ::= string (`(` location `)`)?
static LocationAttr readNamedLocation(Parser &parser, StringAttr name) {
  if (!parser.consumeIf('('))
    return NameLoc::get(name);
  LocationAttr child = readLocationBody(parser);
  return child && succeeded(parser.expect(')', " in named location")) ? NameLoc::get(name, child)
                                                                      : LocationAttr();
}

// callsite ::= `callsite` `(` location `at` location `)`
static LocationAttr readCallSite(Parser &parser) {
  LocationAttr callee, caller;
  if (parser.expect('(', " in callsite location") || !(callee = readLocationBody(parser)) ||
      parser.parseKeyword("at") || !(caller = readLocationBody(parser)) ||
      parser.expect(')', " in callsite location"))
    return {};
  return CallSiteLoc::get(callee, caller);
}

// fused ::= `fused` (`<` attribute `>`)? `[` locations `]`
static LocationAttr readFusedLocation(Parser &parser) {
  Attribute metadata;
  SmallVector<Location, 4> parts;
  auto parsePart = [&]() -> ParseResult {
    LocationAttr part = readLocationBody(parser);
    if (part)
      parts.push_back(part);
    return success(bool(part));
  };
  if ((parser.consumeIf('<') &&
       (parser.parseAttribute(metadata) || parser.expect('>', " after the metadata"))) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parsePart, " in fused location"))
    return {};
  return FusedLoc::get(parts, metadata, parser.getContext());
}

static LocationAttr readLocationBody(Parser &parser) {
  Parser::Nested nested(parser);
  if (!nested)
    return {};
  Token first = parser.token;
  if (first.is(Token::HashName)) {
    Attribute attr(parser.readAliasOrDialectSymbol());
    if (attr && !isa<LocationAttr>(attr))
      parser.error(first.begin) << "expected a location, but found " << attr;
    return dyn_cast<LocationAttr>(attr);
  }
  if (parser.consumeIf(Token::String)) {
    StringAttr text = StringAttr::get(parser.getContext(), first.getString(parser.scratch));
    return parser.consumeIf(':') ? readFilePosition(parser, text) : readNamedLocation(parser, text);
  }
  if (parser.consumeWord("callsite"))
    return readCallSite(parser);
  if (parser.consumeWord("fused"))
    return readFusedLocation(parser);
  if (parser.consumeWord("unknown"))
    return UnknownLoc::get(parser.getContext());
  parser.expected("a location");
  return {};
}

LocationAttr Parser::readLocation(bool mayBeDeferred) {
  advance();
  if (expect('(', " in location"))
    return {};
  LocationAttr loc;
  if (mayBeDeferred && token.is(Token::HashName) && !aliases.contains(token.text())) {
    loc = getLocation(token.begin); // Shared with nothing, so it can stand for this one use.
    deferredLocations[loc.getImpl()] = token;
    advance();
  } else {
    loc = readLocationBody(*this);
  }
  return loc && succeeded(expect(')', " in location")) ? loc : LocationAttr();
}

ParseResult OpAsmParser::parseOptionalLocationSpecifier(std::optional<Location> &result) {
  Parser &self = Parser::of(*this);
  if (!self.token.isWord("loc"))
    return success();
  LocationAttr loc = self.readLocation(/*mayBeDeferred=*/true);
  if (loc)
    result = loc;
  return success(bool(loc));
}

} // namespace minir
