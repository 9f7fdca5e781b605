// The lists of operands, arguments and successors that OpAsmParser offers.
#include "Parser/ParserImpl.h"

namespace minir {
using detail::Parser;
using detail::Token;

// operand ::= value-name (`#` integer)?
ParseResult OpAsmParser::parseOperand(UnresolvedOperand &result, bool allowResultNumber) {
  Parser &self = Parser::of(*this);
  if (!self.token.is(Token::ValueName))
    return self.expected("an SSA operand");
  result = {getCurrentLocation(), self.token.text(), 0};
  self.advance();
  // With a space before it, `#name` is more likely the start of an alias definition.
  if (!self.token.is(Token::HashName) ||
      (self.token.begin != self.previousEnd && !detail::isDecimalDigit(self.token.begin[1])))
    return success();
  if (!allowResultNumber)
    return self.error() << "an argument cannot have a result number";
  if (self.token.text().drop_front().getAsInteger(10, result.number))
    return self.error() << "invalid SSA value result number";
  self.advance();
  return success();
}

OptionalParseResult OpAsmParser::parseOptionalOperand(UnresolvedOperand &result, bool allowResultNumber) {
  if (!Parser::of(*this).token.is(Token::ValueName))
    return std::nullopt;
  return parseOperand(result, allowResultNumber);
}

ParseResult OpAsmParser::parseOperandList(SmallVectorImpl<UnresolvedOperand> &result, Delimiter delimiter,
                                          bool allowResultNumber, int requiredCount) {
  SMLoc start = getCurrentLocation();
  size_t numBefore = result.size();
  if ((delimiter != Delimiter::None || Parser::of(*this).token.is(Token::ValueName)) &&
      parseCommaSeparatedList(
          delimiter, [&] { return parseOperand(result.emplace_back(), allowResultNumber); },
          " in operand list"))
    return failure();
  if (requiredCount >= 0 && result.size() - numBefore != size_t(requiredCount))
    return emitError(start, "expected ") << requiredCount << " operands";
  return success();
}

ParseResult OpAsmParser::resolveOperands(ArrayRef<UnresolvedOperand> operands, Type type,
                                         SmallVectorImpl<Value> &result) {
  for (const UnresolvedOperand &operand : operands)
    if (resolveOperand(operand, type, result))
      return failure();
  return success();
}

ParseResult OpAsmParser::resolveOperands(ArrayRef<UnresolvedOperand> operands, ArrayRef<Type> types,
                                         SMLoc loc, SmallVectorImpl<Value> &result) {
  if (operands.size() != types.size())
    return emitError(loc, "number of operands and types do not match: got ")
           << operands.size() << " operands and " << types.size() << " types";
  for (size_t i = 0; i < operands.size(); ++i)
    if (resolveOperand(operands[i], types[i], result))
      return failure();
  return success();
}

// argument ::= value-name (`:` type)? dictionary? location?
ParseResult OpAsmParser::parseArgument(Argument &result, bool allowType, bool allowAttrs) {
  Parser &self = Parser::of(*this);
  return failure(
      parseOperand(result.ssaName, /*allowResultNumber=*/false) ||
      (allowType && (self.expect(':', " and the type of the argument") || parseType(result.type))) ||
      (allowAttrs && self.token.is('{') && parseAttribute(result.attrs)) ||
      parseOptionalLocationSpecifier(result.sourceLoc));
}

OptionalParseResult OpAsmParser::parseOptionalArgument(Argument &result, bool allowType, bool allowAttrs) {
  if (!Parser::of(*this).token.is(Token::ValueName))
    return std::nullopt;
  return parseArgument(result, allowType, allowAttrs);
}

ParseResult OpAsmParser::parseArgumentList(SmallVectorImpl<Argument> &result, Delimiter delimiter,
                                           bool allowType, bool allowAttrs) {
  if (delimiter == Delimiter::None && !Parser::of(*this).token.is(Token::ValueName))
    return success();
  return parseCommaSeparatedList(
      delimiter, [&] { return parseArgument(result.emplace_back(), allowType, allowAttrs); },
      " in argument list");
}

ParseResult OpAsmParser::parseAssignmentList(SmallVectorImpl<Argument> &lhs,
                                             SmallVectorImpl<UnresolvedOperand> &rhs) {
  return parseCommaSeparatedList(Delimiter::Paren, [&] {
    return failure(parseArgument(lhs.emplace_back()) || parseEqual() || parseOperand(rhs.emplace_back()));
  });
}

OptionalParseResult OpAsmParser::parseOptionalAssignmentList(SmallVectorImpl<Argument> &lhs,
                                                             SmallVectorImpl<UnresolvedOperand> &rhs) {
  return Parser::of(*this).token.is('(') ? OptionalParseResult(parseAssignmentList(lhs, rhs)) : std::nullopt;
}

OptionalParseResult OpAsmParser::parseOptionalSuccessor(Block *&dest) {
  return Parser::of(*this).token.is(Token::BlockName) ? OptionalParseResult(parseSuccessor(dest))
                                                      : std::nullopt;
}

ParseResult OpAsmParser::parseSuccessorAndUseList(Block *&dest, SmallVectorImpl<Value> &operands) {
  if (parseSuccessor(dest))
    return failure();
  if (parseOptionalLParen())
    return success();
  SMLoc start = getCurrentLocation();
  SmallVector<UnresolvedOperand, 4> names;
  SmallVector<Type, 4> types;
  return failure(parseOperandList(names) || (!names.empty() && parseColonTypeList(types)) ||
                 resolveOperands(names, types, start, operands) || parseRParen());
}

ParseResult parseDynamicIndexList(OpAsmParser &parser,
                                  SmallVectorImpl<OpAsmParser::UnresolvedOperand> &values,
                                  DenseI64ArrayAttr &integers) {
  Parser &self = Parser::of(parser);
  SmallVector<int64_t, 8> list;
  auto parseEntry = [&]() -> ParseResult {
    list.push_back(ShapedType::kDynamic);
    if (self.token.is(Token::ValueName))
      return parser.parseOperand(values.emplace_back());
    if (!self.token.is(Token::Integer) && !self.token.is('-'))
      return self.expected("an SSA value or an integer");
    const char *position = self.token.begin;
    if (parser.parseInteger(list.back()))
      return failure();
    return ShapedType::isDynamic(list.back()) ? self.error(position) << "integer value is out of range"
                                              : ParseResult();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseEntry, " in index list"))
    return failure();
  integers = DenseI64ArrayAttr::get(parser.getContext(), list);
  return success();
}

} // namespace minir
