// Parses affine maps. Expressions are simplified as they are built, as in MLIR.
#include "Parser/ParserImpl.h"

#include "minir/IR/AffineMap.h"

namespace minir::detail {
namespace {

class AffineParser {
public:
  explicit AffineParser(Parser &parser) : parser(parser), token(parser.token), context(parser.getContext()) {}
  AffineMap parseMap();

private:
  ParseResult declare(AffineExpr expr);
  AffineExpr parseSum();
  AffineExpr parseProduct();
  AffineExpr parseFactor();
  /// The tree grows deeper with `a + b + c ...` although the parser only loops.
  AffineExpr checkDepth(AffineExpr expr) { return parser.reach(expr.getDepth()) ? expr : AffineExpr(); }

  Parser &parser;
  const Token &token;
  MLIRContext *context;
  DenseMap<StringRef, AffineExpr> variables;
};

ParseResult AffineParser::declare(AffineExpr expr) {
  if (!token.is(Token::Word))
    return parser.expected("the name of a dimension or symbol");
  if (!variables.try_emplace(token.text(), expr).second)
    return parser.error() << "redefinition of identifier '" << token.text() << "'";
  parser.advance();
  return success();
}

// affine-map ::= `(` names `)` (`[` names `]`)? `->` `(` sums `)`
AffineMap AffineParser::parseMap() {
  using Delimiter = AsmParser::Delimiter;
  unsigned numDims = 0, numSymbols = 0;
  SmallVector<AffineExpr, 8> results;
  auto parseDim = [&] { return declare(getAffineDimExpr(numDims++, context)); };
  auto parseSymbol = [&] { return declare(getAffineSymbolExpr(numSymbols++, context)); };
  auto parseResult = [&]() -> ParseResult {
    results.push_back(parseSum());
    return success(bool(results.back()));
  };
  if (parser.parseCommaSeparatedList(Delimiter::Paren, parseDim, " in the list of dimensions") ||
      parser.parseCommaSeparatedList(Delimiter::OptionalSquare, parseSymbol, " in the list of symbols") ||
      parser.expect(Token::Arrow, " in affine map") ||
      parser.parseCommaSeparatedList(Delimiter::Paren, parseResult, " in the results of an affine map"))
    return {};
  return AffineMap::get(numDims, numSymbols, results, context);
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

// factor ::= name | integer | `-` factor | `(` sum `)`
AffineExpr AffineParser::parseFactor() {
  Parser::Nested nested(parser);
  if (!nested)
    return {};
  Token first = token;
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

minir::ParseResult minir::AsmParser::parseAffineMap(AffineMap &map) {
  map = detail::AffineParser(static_cast<detail::Parser &>(*this)).parseMap();
  return success(bool(map));
}
