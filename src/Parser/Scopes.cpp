// Parses regions and blocks, and resolves the names of values and blocks.
//
// A value that is used before its definition is a placeholder until then. A block is made at the first
// mention of its label. Names that a region defines go out of sight at its end.
#include "Parser/ParserImpl.h"

#include "IR/ContextImpl.h"
#include "minir/IR/Verifier.h"

namespace minir {
using detail::Parser;
using detail::RegionScope;
using detail::Token;
using detail::ValueTable;

// The ten names that differ only in a last digit share one entry of the hash table, which thus stays in the
// cache however large the function. Their key lacks the '%', so it is no other name's.
unsigned ValueTable::getIndex(StringRef name) {
  char last = name.end()[-1];
  bool isShared = detail::isDecimalDigit(last);
  StringRef key = isShared ? StringRef(name.data() + 1, name.size() - 2) : name;
  unsigned first = bindings.size();
  if (key.size() <= sizeof(uint64_t)) {
    uint64_t characters = 0;
    for (uint8_t c : key)
      characters = characters << 8 | c;
    first = shortNames.try_emplace(characters, first).first->second;
  } else {
    first = longNames.try_emplace(key, first).first->second;
  }
  if (first == bindings.size())
    bindings.resize(first + (isShared ? 10 : 1));
  return first + (isShared ? last - '0' : 0);
}

static Value getResultAfter(Value first, unsigned offset) {
  return offset ? first.getDefiningOp()->getResult(cast<OpResult>(first).getResultNumber() + offset) : first;
}

/// Reports an error with a note about another position.
static ParseResult failWithNote(Parser &parser, InFlightDiagnostic &&diagnostic, const char *position,
                                StringRef note) {
  if (diagnostic.getUnderlyingDiagnostic())
    diagnostic.attachNote(parser.getLocation(position)) << note;
  return failure();
}

/// `name` lies in the text.
ParseResult Parser::define(StringRef name, Value first, unsigned count) {
  if (detail::OriginObserver *observer = getContext()->getImpl().originObserver) [[unlikely]]
    observer->notifyNamed(first, count, name);
  unsigned index = values.getIndex(name);
  ValueTable::Binding &binding = values.bindings[index];
  if (binding.count)
    return failWithNote(*this, error(name.data()) << "redefinition of SSA value '" << name << "'",
                        lexer.begin + binding.offset, "previously defined here");
  binding = {first, count, uint64_t(name.data() - lexer.begin)};
  values.defined.push_back(index);

  for (unsigned number = 0; number < count && !values.pending.empty(); ++number) {
    auto entry = values.pending.find({index, number});
    if (entry == values.pending.end())
      continue;
    auto [placeholder, usePosition] = entry->second;
    Value value = getResultAfter(first, number);
    if (usePosition < scope->start)
      return failWithNote(*this,
                          error(usePosition) << "'" << name << "' is used outside the region that defines it",
                          name.data(), "defined here");
    if (placeholder.getType() != value.getType())
      return failWithNote(*this,
                          error(name.data())
                              << "definition of SSA value '" << name << "' has type " << value.getType()
                              << ", but it was used as " << placeholder.getType(),
                          usePosition, "used here");
    placeholder.replaceAllUsesWith(value);
    values.pending.erase(entry);
  }
  return success();
}

ParseResult OpAsmParser::resolveOperand(const UnresolvedOperand &operand, Type type,
                                        SmallVectorImpl<Value> &result) {
  Parser &self = Parser::of(*this);
  const char *position = operand.location.getPointer();
  unsigned index = self.values.getIndex(operand.name);
  const ValueTable::Binding &binding = self.values.bindings[index];

  Value value;
  const char *origin = self.lexer.begin + binding.offset;
  if (operand.number < binding.count) {
    value = getResultAfter(binding.first, operand.number);
  } else if (binding.count) {
    return self.error(position) << "reference to invalid result number: '" << operand.name << "' names "
                                << unsigned(binding.count);
  } else {
    ValueTable::Pending &pending = self.values.pending[{index, operand.number}];
    if (!pending.placeholder && !type)
      return self.error(position) << "use of undeclared SSA value name '" << operand.name << "'";
    if (!pending.placeholder)
      pending = {self.placeholders.addArgument(type, UnknownLoc::get(getContext())), position};
    value = pending.placeholder;
    origin = pending.position;
  }
  if (type && value.getType() != type)
    return failWithNote(self,
                        self.error(position) << "use of value '" << operand.name
                                             << "' expects different type than prior uses: " << type << " vs "
                                             << value.getType(),
                        origin, "prior use here");
  result.push_back(value);
  return success();
}

ParseResult Parser::checkAllValuesDefined() {
  const char *first = nullptr;
  for (auto &[key, pending] : values.pending)
    first = first && first < pending.position ? first : pending.position;
  if (!first)
    return success();
  Token name;
  lexer.lex(first, name);
  return error(first) << "use of undeclared SSA value name '" << name.text() << "'";
}

ParseResult OpAsmParser::parseSuccessor(Block *&dest) {
  Parser &self = Parser::of(*this);
  if (!self.token.is(Token::BlockName))
    return self.expected("a block name");
  RegionScope::Label &label = self.scope->labels[self.token.text()];
  if (!label.block)
    label = {new Block, self.token.begin};
  dest = label.block;
  self.advance();
  return success();
}

static ParseResult addBlockArgument(Parser &parser, Block &block, const OpAsmParser::Argument &argument) {
  StringRef name = argument.ssaName.name;
  Location loc =
      argument.sourceLoc ? *argument.sourceLoc : parser.getEncodedSourceLoc(argument.ssaName.location);
  return parser.define(name, block.addArgument(argument.type, loc), 1);
}

// block-header ::= block-name (`(` arguments `)`)? `:`
static ParseResult readBlockHeader(Parser &parser, Region &region) {
  RegionScope::Label &label = parser.scope->labels[parser.token.text()];
  if (label.block && !label.firstUse)
    return parser.error() << "redefinition of block '" << parser.token.text() << "'";
  label = {label.block ? label.block : new Block, nullptr};
  region.push_back(label.block);
  parser.advance();
  auto parseArgument = [&] {
    OpAsmParser::Argument argument;
    return failure(parser.parseArgument(argument, /*allowType=*/true) ||
                   addBlockArgument(parser, region.back(), argument));
  };
  return failure(parser.parseCommaSeparatedList(AsmParser::Delimiter::OptionalParen, parseArgument) ||
                 parser.expect(':', " after block name"));
}

// blocks ::= operation* (block-header operation*)* `}`
ParseResult Parser::readBlocks(Region &region, ArrayRef<Argument> arguments) {
  bool hasLabel = token.is(Token::BlockName);
  bool hasNamedArguments = !arguments.empty() && !arguments[0].ssaName.name.empty();
  if (hasNamedArguments && hasLabel)
    return error() << "the entry block cannot have a label, because the op names its arguments";
  if (!hasLabel && (!token.is('}') || !arguments.empty()))
    region.push_back(new Block);
  if (hasNamedArguments)
    for (const Argument &argument : arguments)
      if (addBlockArgument(*this, region.back(), argument))
        return failure();
  while (!consumeIf('}'))
    if (token.is(Token::BlockName) ? readBlockHeader(*this, region) : readOperation(region.back()))
      return failure();
  return success();
}

/// Reports blocks that were never defined. They join the region all the same, so that they are destroyed with
/// it.
ParseResult Parser::closeScope(RegionScope &closed, Region &region, ParseResult status) {
  const char *firstUndefined = nullptr;
  for (auto &[name, label] : closed.labels) {
    if (!label.firstUse)
      continue;
    region.push_back(label.block);
    firstUndefined = firstUndefined && firstUndefined < label.firstUse ? firstUndefined : label.firstUse;
  }
  if (succeeded(status) && firstUndefined)
    return error(firstUndefined) << "reference to an undefined block";
  return status;
}

// region ::= `{` blocks
ParseResult OpAsmParser::parseRegion(Region &region, ArrayRef<Argument> arguments, bool enableNameShadowing) {
  Parser &self = Parser::of(*this);
  if (enableNameShadowing) {
    ValueTable outer = std::exchange(self.values, ValueTable());
    bool hasFailed = parseRegion(region, arguments) || self.checkAllValuesDefined();
    self.values = std::move(outer);
    return failure(hasFailed);
  }
  if (self.regionDepth == kMaxRegionDepth)
    return self.error() << "regions are nested more than " << kMaxRegionDepth << " deep";
  RegionScope inner = {self.token.begin};
  if (self.expect('{', " to begin a region"))
    return failure();

  RegionScope *outer = std::exchange(self.scope, &inner);
  size_t numOuterValues = self.values.defined.size();
  ++self.regionDepth;
  ParseResult status = self.readBlocks(region, arguments);
  --self.regionDepth;
  while (self.values.defined.size() > numOuterValues)
    self.values.bindings[self.values.defined.pop_back_val()].count = 0;
  self.scope = outer;
  return self.closeScope(inner, region, status);
}

OptionalParseResult OpAsmParser::parseOptionalRegion(Region &region, ArrayRef<Argument> arguments,
                                                     bool enableNameShadowing) {
  if (!Parser::of(*this).token.is('{'))
    return std::nullopt;
  return parseRegion(region, arguments, enableNameShadowing);
}

} // namespace minir
