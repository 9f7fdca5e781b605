// The custom syntax of the scf ops that have regions.
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Utils/RegionSyntax.h"
#include "minir/Support/STLExtras.h"

namespace minir::scf {

using ArgumentList = SmallVector<OpAsmParser::Argument, 4>;
using OperandList = SmallVector<OpAsmParser::UnresolvedOperand, 4>;

// for ::= argument `=` operand `to` operand `step` operand (`iter_args` assignments `->` types)? (`:` type)?
//         region attr-dict

ParseResult ForOp::parse(OpAsmParser &parser, OperationState &state) {
  ArgumentList arguments(1);
  OperandList bounds(3), inits;
  if (parser.parseArgument(arguments[0]) || parser.parseEqual() || parser.parseOperand(bounds[0]) ||
      parser.parseKeyword("to") || parser.parseOperand(bounds[1]) || parser.parseKeyword("step") ||
      parser.parseOperand(bounds[2]))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("iter_args")) &&
      (parser.parseAssignmentList(arguments, inits) || parser.parseArrowTypeList(state.types)))
    return failure();
  arguments[0].type = parser.getBuilder().getIndexType();
  if (succeeded(parser.parseOptionalColon()) && parser.parseType(arguments[0].type))
    return failure();
  return failure(
      parser.resolveOperands(bounds, arguments[0].type, state.operands) ||
      resolveAssignments(parser, MutableArrayRef(arguments).drop_front(), inits, state.types, state) ||
      parseTerminatedRegion<YieldOp>(parser, *state.addRegion(), state.location, arguments) ||
      parser.parseOptionalAttrDict(state.attributes));
}

void ForOp::print(OpAsmPrinter &p) {
  p << ' ' << getInductionVar() << " = " << getLowerBound() << " to " << getUpperBound() << " step "
    << getStep();
  if (!getInitArgs().empty()) {
    p << " iter_args";
    printAssignments(p, getRegionIterArgs(), getInitArgs());
    p << " -> (" << getResultTypes() << ')';
  }
  p << ' ';
  if (Type type = getInductionVar().getType(); !type.isIndex())
    p << " : " << type << ' ';
  printYieldingRegion(p, getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

// if ::= operand (`->` types)? region (`else` region)? attr-dict

ParseResult IfOp::parse(OpAsmParser &parser, OperationState &state) {
  Region *thenRegion = state.addRegion(), *elseRegion = state.addRegion();
  OpAsmParser::UnresolvedOperand condition;
  return failure(parser.parseOperand(condition) ||
                 parser.resolveOperand(condition, parser.getBuilder().getI1Type(), state.operands) ||
                 parser.parseOptionalArrowTypeList(state.types) ||
                 parseTerminatedRegion<YieldOp>(parser, *thenRegion, state.location) ||
                 (succeeded(parser.parseOptionalKeyword("else")) &&
                  parseTerminatedRegion<YieldOp>(parser, *elseRegion, state.location)) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void IfOp::print(OpAsmPrinter &p) {
  p << ' ' << getCondition();
  if (getNumResults() != 0)
    p << " -> (" << getResultTypes() << ')';
  p << ' ';
  printYieldingRegion(p, getThenRegion());
  if (elseBlock()) {
    p << " else ";
    printYieldingRegion(p, getElseRegion());
  }
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

// while ::= assignments? `:` function-type region `do` region (`attributes` attr-dict)?

ParseResult WhileOp::parse(OpAsmParser &parser, OperationState &state) {
  ArgumentList arguments;
  OperandList inits;
  FunctionType type;
  OptionalParseResult assignments = parser.parseOptionalAssignmentList(arguments, inits);
  if ((assignments.has_value() && failed(*assignments)) || parser.parseColonType(type))
    return failure();
  state.addTypes(type.getResults());
  return failure(resolveAssignments(parser, arguments, inits, type.getInputs(), state) ||
                 parser.parseRegion(*state.addRegion(), arguments) || parser.parseKeyword("do") ||
                 parser.parseRegion(*state.addRegion()) ||
                 parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

void WhileOp::print(OpAsmPrinter &p) {
  if (ValueRange carried = getBeforeArguments(); !carried.empty())
    printAssignments(p << ' ', carried, getInits());
  p << " : " << FunctionType::get(getContext(), getOperandTypes(), getResultTypes());
  // The head has named the arguments of the first region. The second names its own.
  printRegionAfter(p, " ", getBefore());
  printRegionAfter(p, " do ", getAfter(), /*namesArguments=*/true);
  p.printOptionalAttrDictWithKeyword(getOperation()->getDiscardableAttrs());
}

// execute_region ::= (`->` types)? region attr-dict

ParseResult ExecuteRegionOp::parse(OpAsmParser &parser, OperationState &state) {
  return failure(parser.parseOptionalArrowTypeList(state.types) || parser.parseRegion(*state.addRegion()) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void ExecuteRegionOp::print(OpAsmPrinter &p) {
  p.printOptionalArrowTypeList(getResultTypes());
  printRegionAfter(p, " ", getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

// index_switch ::= operand attr-dict (`->` type (`,` type)*)? (`case` integer region)* `default` region

ParseResult IndexSwitchOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand arg;
  if (parser.parseOperand(arg) ||
      parser.resolveOperand(arg, parser.getBuilder().getIndexType(), state.operands) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      (succeeded(parser.parseOptionalArrow()) && parser.parseTypeList(state.types)))
    return failure();
  Region *defaultRegion = state.addRegion();
  SmallVector<int64_t> cases;
  while (succeeded(parser.parseOptionalKeyword("case")))
    if (parser.parseInteger(cases.emplace_back()) ||
        parseTerminatedRegion<YieldOp>(parser, *state.addRegion(), state.location))
      return failure();
  state.addAttribute(getCasesAttrName(state.name), parser.getBuilder().getDenseI64ArrayAttr(cases));
  return failure(parser.parseKeyword("default") ||
                 parseTerminatedRegion<YieldOp>(parser, *defaultRegion, state.location));
}

void IndexSwitchOp::print(OpAsmPrinter &p) {
  p << ' ' << getArg();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  if (getNumResults() != 0)
    p << " -> " << getResultTypes();
  p << ' ';
  for (auto [value, region] : zip(getCases(), getCaseRegions())) {
    p.printNewline();
    p << "case " << value << ' ';
    p.printRegion(region, /*printEntryBlockArgs=*/false);
  }
  p.printNewline();
  p << "default ";
  printYieldingRegion(p, getDefaultRegion());
}

} // namespace minir::scf
