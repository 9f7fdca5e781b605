// The custom syntax of affine.for, affine.if and affine.parallel.
#include "Dialect/Affine/AffineDetail.h"

namespace minir::affine {

using UnresolvedOperands = SmallVector<OpAsmParser::UnresolvedOperand, 4>;

// bound ::= (`max` | `min`)? (integer | operand | map `(` dimensions `)` (`[` symbols `]`)?)

/// `keyword` is what a map with several results must come after.
static ParseResult parseBound(OpAsmParser &parser, StringRef keyword, StringRef name, OperationState &state) {
  Builder &builder = parser.getBuilder();
  bool hasKeyword = succeeded(parser.parseOptionalKeyword(keyword));
  OpAsmParser::UnresolvedOperand operand;
  if (OptionalParseResult value = parser.parseOptionalOperand(operand); value.has_value()) {
    state.addAttribute(name, AffineMapAttr::get(builder.getSymbolIdentityMap()));
    return failure(*value || parser.resolveOperand(operand, builder.getIndexType(), state.operands));
  }
  SMLoc loc = parser.getCurrentLocation();
  Attribute bound;
  if (parser.parseAttribute(bound, builder.getIndexType()))
    return failure();
  if (auto number = dyn_cast<IntegerAttr>(bound)) {
    state.addAttribute(name, AffineMapAttr::get(builder.getConstantAffineMap(number.getInt())));
    return success();
  }
  auto map = dyn_cast<AffineMapAttr>(bound);
  if (!map)
    return parser.emitError(loc, "expected a bound: a number, a value or an affine map");
  if (map.getValue().getNumResults() > 1 && !hasKeyword)
    return parser.emitError(loc) << "needs '" << keyword << "' before a bound that has several results";
  state.addAttribute(name, map);
  return parseMapOperands(parser, map.getValue(), state);
}

static void printBound(OpAsmPrinter &p, StringRef keyword, AffineMap map, ValueRange operands) {
  if (map.isSingleConstant() && operands.empty()) {
    p << map.getSingleConstantResult();
  } else if (map == Builder(map.getContext()).getSymbolIdentityMap()) {
    p << operands[0];
  } else {
    if (map.getNumResults() > 1)
      p << keyword << ' ';
    p << AffineMapAttr::get(map);
    printMapOperands(p, map, operands);
  }
}

// for ::= argument `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` types)? region
//         attr-dict

ParseResult AffineForOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument, 4> arguments(1);
  if (parser.parseArgument(arguments[0]) || parser.parseEqual() ||
      parseBound(parser, "max", "lowerBoundMap", state))
    return failure();
  arguments[0].type = parser.getBuilder().getIndexType();
  size_t numLower = state.operands.size();
  if (parser.parseKeyword("to", " between the bounds") || parseBound(parser, "min", "upperBoundMap", state))
    return failure();

  int64_t step = 1;
  if (succeeded(parser.parseOptionalKeyword("step"))) {
    SMLoc loc = parser.getCurrentLocation();
    if (parser.parseInteger(step))
      return failure();
    if (step <= 0)
      return parser.emitError(loc, "needs a positive step");
  }
  state.addAttribute("step", parser.getBuilder().getIndexAttr(step));

  UnresolvedOperands inits;
  if (succeeded(parser.parseOptionalKeyword("iter_args")) &&
      (parser.parseAssignmentList(arguments, inits) || parser.parseArrowTypeList(state.types)))
    return failure();
  setOperandSegments(state, {numLower, state.operands.size() - numLower, inits.size()});
  return failure(
      resolveAssignments(parser, MutableArrayRef(arguments).drop_front(), inits, state.types, state) ||
      parseTerminatedRegion<AffineYieldOp>(parser, *state.addRegion(), state.location, arguments) ||
      parser.parseOptionalAttrDict(state.attributes));
}

void AffineForOp::print(OpAsmPrinter &p) {
  p << ' ';
  p.printRegionArgument(getInductionVar(), {}, /*omitType=*/true);
  p << " = ";
  printBound(p, "max", getLowerBoundMap(), getLowerBoundOperands());
  p << " to ";
  printBound(p, "min", getUpperBoundMap(), getUpperBoundOperands());
  if (getStepAsInt() != 1)
    p << " step " << getStepAsInt();
  if (!getInits().empty()) {
    p << " iter_args";
    printAssignments(p, getRegionIterArgs(), getInits());
    p << " -> (" << getResultTypes() << ')';
  }
  p << ' ';
  printYieldingRegion(p, getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

// if ::= set `(` dimensions `)` (`[` symbols `]`)? (`->` types)? region (`else` region)? attr-dict

ParseResult AffineIfOp::parse(OpAsmParser &parser, OperationState &state) {
  Region *thenRegion = state.addRegion(), *elseRegion = state.addRegion();
  IntegerSetAttr set;
  return failure(parser.parseAttribute(set, "condition", state.attributes) ||
                 parseMapOperands(parser, set.getValue().getConstraintMap(), state) ||
                 parser.parseOptionalArrowTypeList(state.types) ||
                 parseTerminatedRegion<AffineYieldOp>(parser, *thenRegion, state.location) ||
                 (succeeded(parser.parseOptionalKeyword("else")) &&
                  parseTerminatedRegion<AffineYieldOp>(parser, *elseRegion, state.location)) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void AffineIfOp::print(OpAsmPrinter &p) {
  p << ' ' << getConditionAttr();
  printMapOperands(p, getIntegerSet().getConstraintMap(), getOperands());
  p.printOptionalArrowTypeList(getResultTypes());
  p << ' ';
  printYieldingRegion(p, getThenRegion());
  if (hasElse()) {
    p << " else ";
    printYieldingRegion(p, getElseRegion());
  }
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

// bounds ::= `(` (expression | (`max` | `min`) `(` expressions `)`), ... `)`

/// `side` is "lower" or "upper".
static ParseResult parseParallelBounds(OpAsmParser &parser, StringRef keyword, const std::string &side,
                                       OperationState &state) {
  UnresolvedOperands dims, symbols;
  SmallVector<AffineExpr> results;
  SmallVector<int32_t> groups;
  auto parseExpr = [&] { return parser.parseAffineExprOfSSAIds(dims, symbols, results.emplace_back()); };
  auto parseGroup = [&] {
    size_t before = results.size();
    ParseResult status = succeeded(parser.parseOptionalKeyword(keyword))
                             ? parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseExpr)
                             : parseExpr();
    groups.push_back(results.size() - before);
    return status;
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseGroup))
    return failure();
  Builder &builder = parser.getBuilder();
  state.addAttribute(side + "BoundsMap", AffineMapAttr::get(AffineMap::get(dims.size(), symbols.size(),
                                                                           results, parser.getContext())));
  state.addAttribute(side + "BoundsGroups", builder.getI32TensorAttr(groups));
  dims.append(symbols);
  return parser.resolveOperands(dims, builder.getIndexType(), state.operands);
}

static void printParallelBound(OpAsmPrinter &p, StringRef keyword, AffineMap map, ValueRange operands) {
  if (map.getNumResults() > 1)
    p << keyword << '(';
  p.printAffineMapOfSSAIds(AffineMapAttr::get(map), operands);
  if (map.getNumResults() > 1)
    p << ')';
}

// parallel ::= `(` arguments `)` `=` bounds `to` bounds (`step` `(` integers `)`)?
//              (`reduce` `(` strings `)`)? (`->` types)? region attr-dict

ParseResult AffineParallelOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument, 4> variables;
  if (parseInductionVars(parser, variables) || parser.parseEqual() ||
      parseParallelBounds(parser, "max", "lower", state) || parser.parseKeyword("to") ||
      parseParallelBounds(parser, "min", "upper", state))
    return failure();

  SmallVector<int64_t> steps, kinds;
  auto parseStep = [&] { return parser.parseInteger(steps.emplace_back()); };
  auto parseKind = [&]() -> ParseResult {
    SMLoc loc = parser.getCurrentLocation();
    std::string name;
    if (parser.parseString(&name))
      return failure();
    std::optional<arith::AtomicRMWKind> kind = symbolizeEnum<arith::AtomicRMWKind>(name);
    if (!kind)
      return parser.emitError(loc) << "'" << name << "' is no kind of reduction; try 'addf' or 'maxs'";
    kinds.push_back(int64_t(*kind));
    return success();
  };
  if (failed(parser.parseOptionalKeyword("step")))
    steps.assign(variables.size(), 1);
  else if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseStep))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("reduce")) &&
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseKind))
    return failure();
  state.addAttribute("steps", parser.getBuilder().getI64ArrayAttr(steps));
  state.addAttribute("reductions", parser.getBuilder().getI64ArrayAttr(kinds));
  return failure(
      parser.parseOptionalArrowTypeList(state.types) ||
      parseTerminatedRegion<AffineYieldOp>(parser, *state.addRegion(), state.location, variables) ||
      parser.parseOptionalAttrDict(state.attributes));
}

void AffineParallelOp::print(OpAsmPrinter &p) {
  p << " (" << getIVs() << ") = (";
  interleaveComma(seq(getNumDims()), p, [&](unsigned loop) {
    printParallelBound(p, "max", getLowerBoundMap(loop), getLowerBoundsOperands());
  });
  p << ") to (";
  interleaveComma(seq(getNumDims()), p, [&](unsigned loop) {
    printParallelBound(p, "min", getUpperBoundMap(loop), getUpperBoundsOperands());
  });
  p << ')';
  if (SmallVector<int64_t, 8> steps = getSteps(); size_t(count(steps, 1)) != steps.size()) {
    p << " step (";
    interleaveComma(steps, p);
    p << ')';
  }
  if (getNumResults() != 0) {
    p << " reduce (";
    interleaveComma(seq(getNumResults()), p,
                    [&](unsigned i) { p.printString(stringifyEnum(getReduction(i))); });
    p << ") -> (" << getResultTypes() << ')';
  }
  p << ' ';
  printYieldingRegion(p, getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

} // namespace minir::affine
