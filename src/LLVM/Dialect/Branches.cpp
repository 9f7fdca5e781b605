// The LLVM dialect's branches. They have the fields of those of the cf dialect, and share what they can.
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "LLVM/Dialect/Detail.h"

namespace minir::LLVM {

void CondBrOp::build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                     ValueRange trueOperands, Block *falseDest, ValueRange falseOperands) {
  buildFields(builder, state, condition, trueOperands, falseOperands, trueDest, falseDest);
}

void CondBrOp::build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                     Block *falseDest, ValueRange falseOperands) {
  build(builder, state, condition, trueDest, ValueRange(), falseDest, falseOperands);
}

// switch ::= operand `:` type `,` successor `[` (integer `:` successor),* `]` attr-dict
ParseResult SwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand operand;
  IntegerType type;
  SmallVector<Value> value, defaultOperands;
  Block *defaultDestination = nullptr;
  if (parser.parseOperand(operand) || parser.parseColonType(type) ||
      parser.resolveOperand(operand, type, value) || parser.parseComma() ||
      parser.parseSuccessorAndUseList(defaultDestination, defaultOperands))
    return failure();

  SmallVector<APInt> cases;
  SmallVector<Block *> destinations;
  SmallVector<SmallVector<Value, 2>> operands;
  auto parseCase = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    bool isNegative = succeeded(parser.parseOptionalMinus());
    uint64_t magnitude = 0;
    if (parser.parseInteger(magnitude) || parser.parseColon())
      return failure();
    APInt number(APInt::maxWidth, isNegative ? -magnitude : magnitude);
    unsigned width = type.getWidth();
    if (width == 0 || width > APInt::maxWidth || !(number.isIntN(width) || number.isSignedIntN(width)))
      return parser.emitError(loc) << "cannot have this case for an " << type;
    cases.push_back(number.trunc(width));
    return parser.parseSuccessorAndUseList(destinations.emplace_back(), operands.emplace_back());
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseCase))
    return failure();
  OpBuilder builder(parser.getContext());
  cf::SwitchOp::build(builder, state, value[0], defaultDestination, defaultOperands, cases, destinations,
                      to_vector_of<ValueRange>(operands));
  return parser.parseOptionalAttrDict(state.attributes);
}

void SwitchOp::print(OpAsmPrinter &p) {
  p << ' ' << getValue() << " : " << getValue().getType() << ", ";
  p.printSuccessorAndUseList(getDefaultDestination(), getDefaultOperands());
  p << " [";
  for (auto [index, operands] : enumerate(cf::SwitchOp(getOperation()).getCaseOperands())) {
    p << (index ? "," : "");
    p.printNewline();
    p << "  " << getCaseValuesAttr().getValue<APInt>(index).getSExtValue() << ": ";
    p.printSuccessorAndUseList(getCaseDestinations()[index], operands);
  }
  if (!getCaseDestinations().empty())
    p.printNewline();
  p << ']';
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult SwitchOp::verify() { return cf::SwitchOp(getOperation()).verify(); }

SuccessorOperands SwitchOp::getSuccessorOperands(unsigned index) {
  if (index == 0)
    return getDefaultOperandsMutable();
  ArrayRef<int32_t> segments = getCaseOperandSegments();
  unsigned start = 0;
  if (!getAllCaseOperands().empty())
    for (int32_t size : segments.take_front(index - 1))
      start += size;
  unsigned segmentsSlot = getOperation()->getInfo().findSlot(getCaseOperandSegmentsAttrName());
  return getAllCaseOperandsMutable()
      .slice(start, segments[index - 1])
      .withInnerSegment(segmentsSlot, index - 1);
}

} // namespace minir::LLVM
