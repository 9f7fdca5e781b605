// The syntax and the checks that loops and conditionals share.
#include "minir/Dialect/Utils/RegionSyntax.h"

#include "minir/Support/STLExtras.h"

namespace minir {

void printRegionAfter(OpAsmPrinter &p, StringRef lead, Region &region, bool namesArguments) {
  p << lead;
  p.printRegion(region, namesArguments);
}

void printYieldingRegion(OpAsmPrinter &p, Region &region) {
  Operation *yield = region.front().getTerminator();
  p.printRegion(region, /*printEntryBlockArgs=*/false,
                yield->getNumOperands() != 0 || !yield->getDiscardableAttrs().empty());
}

void printAssignments(OpAsmPrinter &p, ValueRange arguments, ValueRange operands) {
  p << '(';
  interleaveComma(seq(operands.size()), p, [&](size_t i) { p << arguments[i] << " = " << operands[i]; });
  p << ')';
}

ParseResult resolveAssignments(OpAsmParser &parser, MutableArrayRef<OpAsmParser::Argument> arguments,
                               ArrayRef<OpAsmParser::UnresolvedOperand> operands, ArrayRef<Type> types,
                               OperationState &state) {
  if (types.size() != operands.size())
    return parser.emitError(parser.getNameLoc())
           << "has " << operands.size() << " initial values but " << types.size() << " types for them";
  for (auto [argument, type] : zip(arguments, types))
    argument.type = type;
  return parser.resolveOperands(operands, types, parser.getNameLoc(), state.operands);
}

ParseResult parseInductionVars(OpAsmParser &parser, SmallVectorImpl<OpAsmParser::Argument> &variables) {
  if (parser.parseArgumentList(variables, AsmParser::Delimiter::Paren))
    return failure();
  for (OpAsmParser::Argument &variable : variables)
    variable.type = parser.getBuilder().getIndexType();
  return success();
}

ParseResult parseMixedIndices(OpAsmParser &parser, OperationState &state, SmallVectorImpl<int64_t> &numbers) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, [&]() -> ParseResult {
    OpAsmParser::UnresolvedOperand operand;
    int64_t &number = numbers.emplace_back(ShapedType::kDynamic);
    if (OptionalParseResult value = parser.parseOptionalOperand(operand); value.has_value())
      return failure(*value ||
                     parser.resolveOperand(operand, parser.getBuilder().getIndexType(), state.operands));
    SMLoc loc = parser.getCurrentLocation();
    if (parser.parseInteger(number))
      return failure();
    return ShapedType::isDynamic(number) ? parser.emitError(loc, "integer value is out of range")
                                         : ParseResult();
  });
}

void printMixedIndices(OpAsmPrinter &p, ValueRange values, ArrayRef<int64_t> numbers) {
  unsigned next = 0;
  p << '(';
  interleaveComma(numbers, p, [&](int64_t number) {
    if (ShapedType::isDynamic(number))
      p << values[next++];
    else
      p << number;
  });
  p << ')';
}

void setOperandSegments(OperationState &state, ArrayRef<size_t> lengths) {
  SmallVector<int32_t> narrowed(lengths.begin(), lengths.end());
  state.addAttribute("operandSegmentSizes", DenseI32ArrayAttr::get(state.getContext(), narrowed));
}

LogicalResult verifyEdge(Operation *op, TypeRange sent, StringRef sender, TypeRange received,
                         StringRef receiver) {
  if (sent.size() != received.size())
    return op->emitOpError() << "has " << sent.size() << " " << sender << " but " << received.size() << " "
                             << receiver;
  for (size_t i : seq(sent.size()))
    if (sent[i] != received[i])
      return op->emitOpError() << "types differ at position " << i << ": " << sent[i] << " among the "
                               << sender << ", " << received[i] << " among the " << receiver;
  return success();
}

LogicalResult verifyLoopArguments(Operation *op, size_t numLoops, TypeRange carried) {
  if (op->getRegion(0).empty())
    return op->emitOpError("region #0 must have a block");
  TypeRange arguments = op->getRegion(0).getArgumentTypes();
  if (arguments.size() != numLoops + carried.size())
    return op->emitOpError() << "expected its body to take " << numLoops << " induction variables and "
                             << carried.size() << " other arguments, but it takes " << arguments.size();
  for (Type type : arguments.take_front(numLoops))
    if (!type.isIndex())
      return op->emitOpError() << "expected induction variables of type 'index', got " << type;
  return verifyEdge(op, carried, "initial values", arguments.drop_front(numLoops), "iteration arguments");
}

} // namespace minir
