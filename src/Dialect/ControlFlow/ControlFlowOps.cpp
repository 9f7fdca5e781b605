// The cf dialect's registration, builders, verifiers and the syntax of cf.switch.
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::cf {

ControlFlowDialect::ControlFlowDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ControlFlowDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect>();
  addOperations<AssertOp, BranchOp, CondBranchOp, SwitchOp>();
}

void AssertOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  // Stopping the program counts as a write to anything, so that no pass drops the op or moves it across
  // another effect.
  effects.emplace_back(MemoryEffects::Write::get());
}

void CondBranchOp::build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                         ValueRange trueOperands, Block *falseDest, ValueRange falseOperands) {
  buildFields(builder, state, condition, trueOperands, falseOperands, trueDest, falseDest);
}

void CondBranchOp::build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                         Block *falseDest, ValueRange falseOperands) {
  build(builder, state, condition, trueDest, ValueRange(), falseDest, falseOperands);
}

LogicalResult CondBranchOp::verify() {
  ArrayRef<int32_t> weights = getBranchWeights().value_or(ArrayRef<int32_t>());
  if (weights.empty())
    return success();
  if (weights.size() != 2)
    return emitOpError() << "expected a branch weight for each of the 2 successors, got " << weights.size();
  if (weights[0] < 0 || weights[1] < 0 || (weights[0] == 0 && weights[1] == 0))
    return emitOpError("branch weights must not be negative, nor all zero");
  return success();
}

void SwitchOp::build(OpBuilder &builder, OperationState &state, Value flag, Block *defaultDestination,
                     ValueRange defaultOperands, ArrayRef<APInt> caseValues, BlockRange caseDestinations,
                     ArrayRef<ValueRange> caseOperands) {
  SmallVector<Value> allCaseOperands;
  SmallVector<int32_t> segments;
  for (ValueRange operands : caseOperands) {
    append_range(allCaseOperands, operands);
    segments.push_back(operands.size());
  }
  segments.resize(caseDestinations.size());
  Attribute values;
  if (!caseValues.empty())
    values =
        DenseElementsAttr::get(VectorType::get({int64_t(caseValues.size())}, flag.getType()), caseValues);
  buildFields(builder, state, flag, defaultOperands, allCaseOperands, values,
              builder.getDenseI32ArrayAttr(segments), defaultDestination, caseDestinations);
}

// switch ::= flag `:` type `,` `[` `default` `:` successor (`,` integer `:` successor)* `]` attr-dict

ParseResult SwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand flag;
  IntegerType type;
  SmallVector<Value> flagValue, defaultOperands;
  Block *defaultDestination;
  if (parser.parseOperand(flag) || parser.parseColonType(type) ||
      parser.resolveOperand(flag, type, flagValue) || parser.parseComma() || parser.parseLSquare() ||
      parser.parseKeyword("default") || parser.parseColon() ||
      parser.parseSuccessorAndUseList(defaultDestination, defaultOperands))
    return failure();

  SmallVector<APInt> values;
  SmallVector<Block *> destinations;
  SmallVector<SmallVector<Value, 2>> operands;
  while (succeeded(parser.parseOptionalComma())) {
    SMLoc loc = parser.getCurrentLocation();
    bool isNegative = succeeded(parser.parseOptionalMinus());
    uint64_t magnitude;
    if (parser.parseInteger(magnitude) || parser.parseColon() ||
        parser.parseSuccessorAndUseList(destinations.emplace_back(), operands.emplace_back()))
      return failure();
    if (type.getWidth() > APInt::maxWidth)
      return parser.emitError(loc, "case values of more than 64 bits are not supported");
    // A value may be written as a signed or as an unsigned number.
    APInt value(APInt::maxWidth, isNegative ? -magnitude : magnitude);
    if (!value.isIntN(type.getWidth()) && !value.isSignedIntN(type.getWidth()))
      return parser.emitError(loc) << "the case value does not fit " << type;
    values.push_back(value.trunc(type.getWidth()));
  }

  OpBuilder builder(parser.getContext());
  build(builder, state, flagValue.front(), defaultDestination, defaultOperands, values, destinations,
        to_vector_of<ValueRange>(operands));
  return failure(parser.parseRSquare() || parser.parseOptionalAttrDict(state.attributes));
}

void SwitchOp::print(OpAsmPrinter &p) {
  p << ' ' << getFlag() << " : " << getFlag().getType() << ", [";
  p.printNewline();
  p << "  default: ";
  p.printSuccessorAndUseList(getDefaultDestination(), getDefaultOperands());
  for (auto [index, destination, operands] : enumerate(getCaseDestinations(), getCaseOperands())) {
    p << ',';
    p.printNewline();
    // MLIR reads a signed number of 64 bits. Those of narrower flags are their bits, as it prints them.
    p << "  " << int64_t(getCaseValuesAttr().getElementBits(index)) << ": ";
    p.printSuccessorAndUseList(destination, operands);
  }
  if (!getCaseDestinations().empty())
    p.printNewline();
  p << ']';
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult SwitchOp::verify() {
  DenseIntElementsAttr values = getCaseValuesAttr();
  int64_t numCases = getCaseDestinations().size(), numValues = values ? values.size() : 0;
  if (numValues != numCases)
    return emitOpError() << "has " << numValues << " case values for " << numCases << " case destinations";
  if (values && values.getElementType() != getFlag().getType())
    return emitOpError() << "case values must have the flag's type, " << getFlag().getType();

  ArrayRef<int32_t> segments = getCaseOperandSegments();
  int64_t numOperands = 0;
  for (int32_t size : segments)
    numOperands += size;
  if (int64_t(segments.size()) != numCases || numOperands != int64_t(getAllCaseOperands().size()) ||
      any_of(segments, [](int32_t size) { return size < 0; }))
    return emitOpError("'case_operand_segments' must divide the case operands among the cases");
  return success();
}

SuccessorOperands SwitchOp::getSuccessorOperands(unsigned index) {
  if (index == 0)
    return getDefaultOperandsMutable();
  ArrayRef<int32_t> segments = getCaseOperandSegments();
  auto &dialect = static_cast<ControlFlowDialect &>(*getOperation()->getDialect());
  if (dialect.summedSegments != getCaseOperandSegmentsAttr()) {
    dialect.summedSegments = getCaseOperandSegmentsAttr();
    dialect.segmentStarts = {0};
    for (int32_t size : segments)
      dialect.segmentStarts.push_back(dialect.segmentStarts.back() + size);
  }
  unsigned start = dialect.segmentStarts[index - 1];
  unsigned segmentsSlot = getOperation()->getInfo().findSlot(getCaseOperandSegmentsAttrName());
  return getAllCaseOperandsMutable()
      .slice(start, segments[index - 1])
      .withInnerSegment(segmentsSlot, index - 1);
}

void SwitchOp::setSuccessorOperands(ArrayRef<SmallVector<Value, 2>> operands) {
  SmallVector<Value> all;
  SmallVector<int32_t> segments;
  for (ArrayRef<Value> ofCase : operands.drop_front()) {
    append_range(all, ofCase);
    segments.push_back(ofCase.size());
  }
  getDefaultOperandsMutable().assign(operands.front());
  getAllCaseOperandsMutable().assign(all);
  setCaseOperandSegmentsAttr(DenseI32ArrayAttr::get(getContext(), segments));
}

SmallVector<ValueRange> SwitchOp::getCaseOperands() {
  SmallVector<ValueRange> operands;
  OperandRange rest = getAllCaseOperands();
  for (int32_t size : getCaseOperandSegments()) {
    operands.push_back(rest.take_front(size));
    rest = rest.drop_front(size);
  }
  return operands;
}

Block *CondBranchOp::getSuccessorForOperands(ArrayRef<Attribute> constants) {
  auto condition = dyn_cast<BoolAttr>(constants.front());
  if (!condition)
    return nullptr;
  return condition.getValue() ? getTrueDest() : getFalseDest();
}

Block *SwitchOp::getSuccessorForOperands(ArrayRef<Attribute> constants) {
  if (!getCaseValues())
    return getDefaultDestination();
  auto flag = dyn_cast<IntegerAttr>(constants.front());
  if (!flag)
    return nullptr;
  for (auto [value, destination] : zip(getCaseValuesAttr().getValues<APInt>(), getCaseDestinations()))
    if (value == flag.getValue())
      return destination;
  return getDefaultDestination();
}

} // namespace minir::cf
