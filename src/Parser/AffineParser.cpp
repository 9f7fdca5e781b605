// Parses affine maps and sets. Expressions are simplified as they are built, as in MLIR.
#include "Parser/ParserImpl.h"

#include "minir/IR/AffineMap.h"

namespace minir::detail {
namespace {

class AffineParser {
public:
  explicit AffineParser(Parser &parser) : parser(parser), token(parser.token), context(parser.getContext()) {}
  AffineMap parseMap();
  IntegerSet parseSet();
  AffineExpr parseSum();

  /// If set, the variables are SSA values, which are gathered here.
  SmallVectorImpl<OpAsmParser::UnresolvedOperand> *dimOperands = nullptr, *symbolOperands = nullptr;

private:
  ParseResult parseVariables();
  AffineExpr parseOperand();
  ParseResult declare(AffineExpr expr);
  AffineExpr parseProduct();
  AffineExpr parseFactor();
  /// The tree grows deeper with `a + b + c ...` although the parser only loops.
  AffineExpr checkDepth(AffineExpr expr) { return parser.reach(expr.getDepth()) ? expr : AffineExpr(); }

  Parser &parser;
  const Token &token;
  MLIRContext *context;
  DenseMap<StringRef, AffineExpr> variables;
  unsigned numDims = 0, numSymbols = 0;
};

ParseResult AffineParser::declare(AffineExpr expr) {
  if (!token.is(Token::Word))
    return parser.expected("the name of a dimension or symbol");
  if (!variables.try_emplace(token.text(), expr).second)
    return parser.error() << "redefinition of identifier '" << token.text() << "'";
  parser.advance();
  return success();
}

// variables ::= `(` names `)` (`[` names `]`)?
ParseResult AffineParser::parseVariables() {
  using Delimiter = AsmParser::Delimiter;
  auto parseDim = [&] { return declare(getAffineDimExpr(numDims++, context)); };
  auto parseSymbol = [&] { return declare(getAffineSymbolExpr(numSymbols++, context)); };
  return failure(
      parser.parseCommaSeparatedList(Delimiter::Paren, parseDim, " in the list of dimensions") ||
      parser.parseCommaSeparatedList(Delimiter::OptionalSquare, parseSymbol, " in the list of symbols"));
}

// affine-map ::= variables `->` `(` sums `)`
AffineMap AffineParser::parseMap() {
  SmallVector<AffineExpr, 8> results;
  auto parseResult = [&]() -> ParseResult {
    results.push_back(parseSum());
    return success(bool(results.back()));
  };
  if (parseVariables() || parser.expect(Token::Arrow, " in affine map") ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseResult,
                                     " in the results of an affine map"))
    return {};
  return AffineMap::get(numDims, numSymbols, results, context);
}

// integer-set ::= variables `:` `(` constraints `)`       constraint ::= sum (`>=` | `<=` | `==`) sum
IntegerSet AffineParser::parseSet() {
  SmallVector<AffineExpr, 8> constraints;
  SmallVector<bool, 8> eqFlags;
  auto parseConstraint = [&]() -> ParseResult {
    AffineExpr lhs = parseSum();
    if (!lhs)
      return failure();
    Token relation = token;
    if (!parser.consumeIf('>') && !parser.consumeIf('<') && !parser.consumeIf('='))
      return parser.expected("'>=', '<=' or '==' in a constraint");
    if (parser.expect('=', " in a constraint"))
      return failure();
    AffineExpr rhs = parseSum();
    if (!rhs)
      return failure();
    constraints.push_back(checkDepth(relation.is('<') ? rhs - lhs : lhs - rhs));
    eqFlags.push_back(relation.is('='));
    return success(bool(constraints.back()));
  };
  if (parseVariables() || parser.expect(':', " in integer set") ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseConstraint,
                                     " in the constraints of an integer set"))
    return {};
  if (constraints.empty())
    return IntegerSet::get(numDims, numSymbols, getAffineConstantExpr(0, context), true);
  return IntegerSet::get(numDims, numSymbols, constraints, eqFlags);
}

// operand ::= ssa-use | `symbol` `(` ssa-use `)`
AffineExpr AffineParser::parseOperand() {
  OpAsmParser::UnresolvedOperand operand;
  bool isSymbol = parser.consumeWord("symbol");
  if ((isSymbol && parser.parseLParen()) || parser.parseOperand(operand) ||
      (isSymbol && parser.parseRParen()))
    return {};
  auto findIn = [&](ArrayRef<OpAsmParser::UnresolvedOperand> list) {
    size_t position = 0;
    while (position < list.size() &&
           (list[position].name != operand.name || list[position].number != operand.number))
      ++position;
    return position;
  };
  isSymbol |= findIn(*symbolOperands) < symbolOperands->size();
  auto &list = isSymbol ? *symbolOperands : *dimOperands;
  size_t position = findIn(list);
  if (position == list.size())
    list.push_back(operand);
  return isSymbol ? getAffineSymbolExpr(position, context) : getAffineDimExpr(position, context);
}

// sum ::= product ((`+` | `-`) product)*
AffineExpr AffineParser::parseSum() {
  AffineExpr sum = parseProduct();
  while (sum && (token.is('+') || token.is('-'))) {
    bool subtract = token.is('-');
    parser.advance();
    AffineExpr rhs = parseProduct();
    if (!rhs)
      return {};
    sum = checkDepth(subtract ? sum - rhs : sum + rhs);
  }
  return sum;
}

// product ::= factor ((`*` | `floordiv` | `ceildiv` | `mod`) factor)*
AffineExpr AffineParser::parseProduct() {
  AffineExpr product = parseFactor();
  while (product &&
         (token.is('*') || token.isWord("floordiv") || token.isWord("ceildiv") || token.isWord("mod"))) {
    Token op = token;
    parser.advance();
    AffineExpr lhs = product, rhs = parseFactor();
    if (!rhs)
      return {};
    if (op.is('*') && !lhs.isSymbolicOrConstant() && !rhs.isSymbolicOrConstant())
      return parser.refuse(op.begin, "non-affine expression: both sides of '*' depend on dimensions");
    if (!op.is('*') && !rhs.isSymbolicOrConstant())
      return parser.refuse(op.begin, "non-affine expression: the right side of '" + op.text().str() +
                                         "' depends on a dimension");
    AffineExpr result = op.is('*')              ? lhs * rhs
                        : op.isWord("floordiv") ? lhs.floorDiv(rhs)
                        : op.isWord("ceildiv")  ? lhs.ceilDiv(rhs)
                                                : lhs % rhs;
    product = checkDepth(result);
  }
  return product;
}

// factor ::= name | operand | integer | `-` factor | `(` sum `)`
AffineExpr AffineParser::parseFactor() {
  Parser::Nested nested(parser);
  if (!nested)
    return {};
  Token first = token;
  if (dimOperands && (token.is(Token::ValueName) || token.isWord("symbol")))
    return parseOperand();
  if (parser.consumeIf(Token::Word)) {
    if (AffineExpr variable = variables.lookup(first.text()))
      return variable;
    return parser.refuse(first.begin, "use of undeclared identifier '" + first.text().str() + "'");
  }
  if (parser.consumeIf(Token::Integer)) {
    std::optional<uint64_t> value = first.getInteger();
    if (!value || *value > uint64_t(INT64_MAX))
      return parser.refuse(first.begin, "constant too large for index");
    return getAffineConstantExpr(*value, context);
  }
  if (parser.consumeIf('-')) {
    AffineExpr operand = parseFactor();
    return operand ? checkDepth(-operand) : AffineExpr();
  }
  if (parser.consumeIf('(')) {
    AffineExpr inner = parseSum();
    return inner && succeeded(parser.expect(')')) ? inner : AffineExpr();
  }
  if (first.is('+') || first.is('*'))
    return parser.refuse(first.begin, "missing left operand of '" + first.text().str() + "'");
  parser.expected("an affine expression");
  return {};
}

} // namespace
} // namespace minir::detail

namespace minir {

ParseResult AsmParser::parseAffineMap(AffineMap &map) {
  map = detail::AffineParser(detail::Parser::of(*this)).parseMap();
  return success(bool(map));
}

ParseResult AsmParser::parseIntegerSet(IntegerSet &set) {
  set = detail::AffineParser(detail::Parser::of(*this)).parseSet();
  return success(bool(set));
}

ParseResult OpAsmParser::parseAffineExprOfSSAIds(SmallVectorImpl<UnresolvedOperand> &dims,
                                                 SmallVectorImpl<UnresolvedOperand> &symbols,
                                                 AffineExpr &expr) {
  detail::AffineParser parser(detail::Parser::of(*this));
  parser.dimOperands = &dims;
  parser.symbolOperands = &symbols;
  expr = parser.parseSum();
  return success(bool(expr));
}

ParseResult OpAsmParser::parseAffineMapOfSSAIds(SmallVectorImpl<UnresolvedOperand> &operands, Attribute &map,
                                                StringRef name, NamedAttrList &attrs, Delimiter delimiter) {
  SmallVector<UnresolvedOperand, 4> dims, symbols;
  SmallVector<AffineExpr, 4> results;
  if (parseCommaSeparatedList(delimiter,
                              [&] { return parseAffineExprOfSSAIds(dims, symbols, results.emplace_back()); }))
    return failure();
  map = AffineMapAttr::get(AffineMap::get(dims.size(), symbols.size(), results, getContext()));
  attrs.append(name, map);
  operands.append(dims.begin(), dims.end());
  operands.append(symbols.begin(), symbols.end());
  return success();
}

} // namespace minir
