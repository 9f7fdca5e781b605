// Parses the top level of a file: ops, alias definitions and resources.
#include "Parser/ParserImpl.h"

namespace minir {
using detail::Parser;
using detail::Token;

// alias-definition ::= `#name` `=` attribute | `!name` `=` type
static ParseResult readAliasDefinition(Parser &parser) {
  Token name = parser.token;
  if (parser.aliases.contains(name.text()))
    return parser.error() << "redefinition of alias '" << name.text() << "'";
  if (name.text().contains('.'))
    return parser.error() << "names with a '.' are reserved for dialects, so an alias cannot have one";
  parser.advance();
  if (parser.expect('=', " in alias definition"))
    return failure();
  const char *start = parser.token.begin;
  detail::KnownText known = parser.measure([&] {
    return name.is(Token::HashName) ? parser.readAttribute().getImpl() : parser.readType().getImpl();
  });
  if (!known.value)
    return failure();
  known.expansion += parser.previousEnd - start;
  --known.depth; // A use is one level itself.
  parser.aliases[name.text()] = known;
  return success();
}

// blob ::= (word | string) `:` hex-string, whose first four bytes are the alignment
static ParseResult readResourceBlob(Parser &parser) {
  DenseResourceElementsHandle handle = parser.readResourceKey();
  if (!handle || parser.expect(':'))
    return failure();
  std::string bytes;
  uint32_t alignment = 0;
  if (!parser.token.is(Token::String) || !detail::decodeHex(parser.token.getString(parser.scratch), bytes) ||
      bytes.size() < sizeof(alignment))
    return parser.expected("a hexadecimal string with four bytes of alignment and then the data");
  std::memcpy(&alignment, bytes.data(), sizeof(alignment));
  if (alignment & (alignment - 1))
    return parser.error() << "the alignment of a resource must be a power of two, not " << alignment;
  handle.setBlob({bytes.data() + sizeof(alignment), bytes.size() - sizeof(alignment)},
                 alignment ? alignment : 1);
  parser.advance();
  return success();
}

// external-resource ::= (word | string) `:` (string | `true` | `false`)
static ParseResult readExternalResource(Parser &parser, StringRef owner) {
  std::string ignored;
  StringRef key = parser.token.text();
  if (parser.parseKeywordOrString(&ignored) || parser.expect(':'))
    return failure();
  StringRef value = parser.token.text();
  if (parser.parseKeywordOrString(&ignored))
    return failure();
  if (parser.externalResources)
    (*parser.externalResources)[StringAttr::get(parser.getContext(), owner)].push_back(key.str() + ": " +
                                                                                       value.str());
  return success();
}

// metadata ::= `{-#` section,* `#-}`      section ::= word `:` `{` (word `:` `{` resource,* `}`),* `}`
static ParseResult readMetadata(Parser &parser) {
  constexpr auto kBraces = AsmParser::Delimiter::Braces;
  bool isExternal = false;
  auto parseGroup = [&]() -> ParseResult {
    StringRef owner;
    if (parser.parseKeyword(&owner))
      return failure();
    if (isExternal && !parser.externalResources)
      emitWarning(parser.getLocation(owner.data())) << "ignoring the external resources of '" << owner << "'";
    if (!isExternal && owner != "builtin")
      return parser.error(owner.data()) << "only the builtin dialect has resources, not '" << owner << "'";
    return failure(parser.expect(':') || parser.parseCommaSeparatedList(kBraces, [&] {
      return isExternal ? readExternalResource(parser, owner) : readResourceBlob(parser);
    }));
  };
  auto parseSection = [&]() -> ParseResult {
    isExternal = parser.consumeWord("external_resources");
    return failure((!isExternal && parser.parseKeyword("dialect_resources")) || parser.expect(':') ||
                   parser.parseCommaSeparatedList(kBraces, parseGroup));
  };
  parser.advance();
  if (!parser.token.is(Token::MetadataEnd) && parser.parseCommaSeparatedList(parseSection))
    return failure();
  return parser.consumeIf(Token::MetadataEnd) ? ParseResult() : parser.expected("'#-}'");
}

/// Replaces the placeholders of location aliases that were used before their definition.
static ParseResult resolveDeferredLocations(Parser &parser, Region &region) {
  if (parser.deferredLocations.empty())
    return success();
  const Token *firstBad = nullptr;
  for (auto &[placeholder, use] : parser.deferredLocations)
    if (!isa<LocationAttr>(Attribute(parser.aliases.lookup(use.text()).value)) &&
        (!firstBad || use.begin < firstBad->begin))
      firstBad = &use;
  if (firstBad)
    return parser.error(firstBad->begin)
           << "location alias '" << firstBad->text() << "' is never defined as a location";

  auto resolve = [&](Location loc) {
    auto use = parser.deferredLocations.find(loc.getImpl());
    return use == parser.deferredLocations.end() ? loc
                                                 : Location(parser.aliases.lookup(use->second.text()).value);
  };
  region.walk([&](Operation *op) {
    op->setLoc(resolve(op->getLoc()));
    for (Block &block : op->getBlocks())
      for (BlockArgument argument : block.getArguments())
        argument.setLoc(resolve(argument.getLoc()));
  });
  return success();
}

ParseResult Parser::parseFile(Region &region) {
  RegionScope topLevel = {lexer.begin};
  scope = &topLevel;
  ParseResult status;
  while (succeeded(status) && !token.is(Token::End)) {
    if (token.is(Token::HashName) || token.is(Token::BangName))
      status = readAliasDefinition(*this);
    else if (token.is(Token::MetadataBegin))
      status = readMetadata(*this);
    else
      status = readOperation(region.front());
  }
  scope = nullptr;
  return failure(closeScope(topLevel, region, status) || checkAllValuesDefined() ||
                 resolveDeferredLocations(*this, region));
}

} // namespace minir
