// Parses one op, in generic or custom form, and binds the names of its results.
#include "IR/Print/Printer.h"
#include "Parser/ParserImpl.h"

#include "IR/ContextImpl.h"
#include "IR/OpNameHints.h"
#include "minir/IR/Dialect.h"

namespace minir::detail {
namespace {

/// `%name:count`.
struct ResultGroup {
  StringRef name;
  uint32_t count = 1;
};

// results ::= (value-name (`:` integer)?),+ `=`
ParseResult readResultGroups(Parser &parser, SmallVectorImpl<ResultGroup> &groups) {
  do {
    if (!parser.token.is(Token::ValueName))
      return parser.expected("an SSA name");
    ResultGroup &group = groups.emplace_back(ResultGroup{parser.token.text()});
    parser.advance();
    if (!parser.consumeIf(':'))
      continue;
    if (!parser.token.is(Token::Integer))
      return parser.expected("the number of results");
    std::optional<uint64_t> count = parser.token.getInteger();
    if (!count || *count < 1 || *count > INT32_MAX)
      return parser.error() << "a name stands for at least 1 result and at most " << INT32_MAX;
    group.count = *count;
    parser.advance();
  } while (parser.consumeIf(','));
  return parser.expect('=', " after SSA name");
}

const OpInfo &loadOp(StringRef name, MLIRContext *context) {
  context->getOrLoadDialect(name.split('.').first);
  return OperationName(name, context).getInfo();
}

/// Whether a symbol, or attributes, follow the current token. Older texts also write `constant 4 : i32`.
bool isSymbolNext(Parser &parser) {
  Lexer lexer = parser.lexer;
  Token next;
  lexer.lex(parser.token.end, next);
  return next.is(Token::SymbolName) || next.is('{');
}

/// The op that the current word names, or null after an error.
const OpInfo *findCustomOp(Parser &parser) {
  StringRef word = parser.token.text();
  if (const OpInfo *info = parser.opsByName.lookup(word))
    return info;
  bool isQualified = word.contains('.');
  std::string name = isQualified || parser.defaultDialect.empty()
                         ? word.str()
                         : parser.defaultDialect.str() + "." + word.str();
  const OpInfo &info = loadOp(name, parser.getContext());
  if (!isQualified && name == "func.constant" && !isSymbolNext(parser))
    return parser.refuse(
        parser.token.begin,
        "'constant' here is 'func.constant', which names a function; did you mean 'arith.constant'?");
  if (info.parse || !info.syntax.empty()) {
    if (isQualified)
      parser.opsByName[word] = &info;
    return &info;
  }

  InFlightDiagnostic diagnostic = parser.error() << "custom op '" << word << "' ";
  StringRef dialect = StringRef(name).split('.').first;
  if (info.registered)
    diagnostic << "has only the generic form";
  else if (!isQualified)
    diagnostic << "is unknown" << (name != word ? " (tried '" + name + "' as well)" : "");
  else if (parser.getContext()->getOrLoadDialect(dialect))
    diagnostic << "is unknown: it is not among the ops of dialect '" << dialect << "' that minir supports";
  else
    diagnostic << "is unknown: there is no dialect '" << dialect
               << "' here; its ops can be read in generic form with --allow-unregistered-dialect";
  if (!info.registered)
    diagnostic << hintAtOpName(word, parser.getContext());
  return nullptr;
}

const OpInfo *findGenericOp(Parser &parser) {
  StringRef name = parser.token.getString(parser.scratch);
  if (name.empty() || name.contains('\0'))
    return parser.refuse(parser.token.begin, "the name of an op cannot be empty or hold a NUL");
  const OpInfo &info = loadOp(name, parser.getContext());
  if (!info.registered && !info.dialect && !parser.getContext()->allowsUnregisteredDialects())
    return parser.refuse(parser.token.begin, "op '" + name.str() +
                                                 "' is of an unregistered dialect; "
                                                 "--allow-unregistered-dialect keeps it as it is" +
                                                 hintAtOpName(name, parser.getContext()));
  return &info;
}

ParseResult readCustomBody(Parser &parser, OperationState &state, SMLoc nameLoc) {
  const OpInfo &info = state.name.getInfo();
  auto outer = std::tuple(parser.customOp, parser.defaultDialect, parser.nameLoc);
  std::tie(parser.customOp, parser.defaultDialect, parser.nameLoc) =
      std::tuple(&info, info.defaultDialect, nameLoc);
  ParseResult status = info.parse ? info.parse(parser, state) : parser.readWithSyntax(state);
  if (failed(status) && !parser.sawError)
    parser.emitError(parser.getCurrentLocation(), "could not be parsed");
  std::tie(parser.customOp, parser.defaultDialect, parser.nameLoc) = outer;
  if (status || parser.sawError)
    return failure();
  if (state.attributes.size() < 2)
    return success();
  // The dictionary may repeat what the rest of the syntax has said, but not contradict it.
  for (NamedAttribute attribute : state.attributes)
    if (info.findSlot(attribute.getName()) >= 0 &&
        state.attributes.get(attribute.getName()) != attribute.getValue())
      return parser.error(nameLoc.getPointer()) << "attribute '" << attribute.getName().getValue()
                                                << "' occurs more than once in the attribute list";
  return success();
}

// properties ::= `<` attribute `>`
ParseResult readProperties(Parser &parser, OperationName name, NamedAttrList &list) {
  const char *start = parser.token.begin;
  Attribute properties;
  if (parser.parseAttribute(properties) || parser.expect('>', " to close the properties"))
    return failure();
  if (!name.isRegistered()) {
    list.append(kUnregisteredProperties, properties);
    return success();
  }
  if (!isa<DictionaryAttr>(properties))
    return parser.error(start) << "the properties of '" << name << "' must be a dictionary";
  for (NamedAttribute property : cast<DictionaryAttr>(properties)) {
    if (name.getInfo().findSlot(property.getName()) < 0)
      return parser.error(start) << "'" << name << "' has no property '" << property.getName().getValue()
                                 << "'";
    list.push_back(property);
  }
  return success();
}

// generic-body ::= `(` operands `)` (`[` successors `]`)? properties? (`(` regions `)`)? dictionary? `:`
// function-type
ParseResult readGenericBody(Parser &parser, OperationState &state) {
  using Delimiter = AsmParser::Delimiter;
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands;
  NamedAttrList properties;
  if (parser.parseOperandList(operands, Delimiter::Paren))
    return failure();
  if (parser.token.is('[') && state.name.isRegistered() &&
      !(state.name.getInfo().traits & trait_bit::IsTerminator))
    return parser.error() << "successors in non-terminator";
  if (parser.parseCommaSeparatedList(
          Delimiter::OptionalSquare,
          [&] { return parser.parseSuccessor(state.successors.emplace_back()); }) ||
      (parser.consumeIf('<') && readProperties(parser, state.name, properties)) ||
      parser.parseCommaSeparatedList(Delimiter::OptionalParen,
                                     [&] { return parser.parseRegion(*state.addRegion()); }) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.expect(':', " and the type of the op"))
    return failure();

  // Coming later, a property wins over an attribute of its name.
  state.addAttributes(properties);

  SMLoc typeLoc = parser.getCurrentLocation();
  Type type = parser.readType();
  auto function = dyn_cast<FunctionType>(type);
  if (!function)
    return type ? parser.error(typeLoc.getPointer()) << "expected function type, but found " << type
                : ParseResult(failure());
  if (operands.size() != function.getNumInputs())
    return parser.error(typeLoc.getPointer())
           << "expected " << operands.size() << " operand types but had " << function.getNumInputs();
  state.addTypes(function.getResults());
  return parser.resolveOperands(operands, function.getInputs(), typeLoc, state.operands);
}

ParseResult bindResults(Parser &parser, Operation *op, ArrayRef<ResultGroup> groups) {
  uint64_t numNamed = 0;
  for (const ResultGroup &group : groups)
    numNamed += group.count;
  if (op->getNumResults() == 0)
    return parser.error(groups[0].name.data()) << "cannot name an operation with no results";
  if (numNamed != op->getNumResults())
    return parser.error(groups[0].name.data()) << "operation defines " << op->getNumResults()
                                               << " results but was provided " << numNamed << " to bind";
  unsigned next = 0;
  for (const ResultGroup &group : groups) {
    if (parser.define(group.name, op->getResult(next), group.count))
      return failure();
    next += group.count;
  }
  return success();
}

} // namespace

// operation ::= results? (word custom-body | string generic-body) location?
ParseResult Parser::readOperation(Block &block) {
  pageOutPassedText();
  OriginObserver *observer = getContext()->getImpl().originObserver;
  unsigned firstLine = observer ? lexer.getLineAndColumn(token.begin).first : 0;
  SmallVector<ResultGroup, 2> groups;
  if (token.is(Token::ValueName) && readResultGroups(*this, groups))
    return failure();
  Token name = token;
  if (!name.is(Token::Word) && !name.is(Token::String))
    return expected("an operation name");
  const OpInfo *info = name.is(Token::Word) ? findCustomOp(*this) : findGenericOp(*this);
  if (!info)
    return failure();
  advance();

  OperationState state(getLocation(name.begin), OperationName(info));
  std::optional<Location> loc;
  if ((name.is(Token::Word) ? readCustomBody(*this, state, SMLoc::getFromPointer(name.begin))
                            : readGenericBody(*this, state)) ||
      parseOptionalLocationSpecifier(loc))
    return failure();
  state.location = loc.value_or(state.location);
  Operation *op = Operation::create(state);
  block.push_back(op);
  if (observer) [[unlikely]]
    observer->notifyParsed(op, firstLine, lexer.getLineAndColumn(previousEnd).first, loc.has_value());
  return groups.empty() ? ParseResult() : bindResults(*this, op, groups);
}

} // namespace minir::detail
