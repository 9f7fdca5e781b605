// scf.parallel and scf.forall, with their terminators: builders, syntax and verifiers.
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Utils/RegionSyntax.h"
#include "minir/Support/STLExtras.h"

namespace minir::scf {

/// Gives the op that is being built a body that takes indices and then `carried`, and moves the builder
/// there.
static Block *startParallelBody(OpBuilder &builder, OperationState &state, size_t numLoops,
                                TypeRange carried) {
  SmallVector<Type> types(numLoops, builder.getIndexType());
  append_range(types, carried);
  return builder.createBlock(state.regions[0], {}, types,
                             SmallVector<Location>(types.size(), state.location));
}

// scf.parallel

void ReduceOp::build(OpBuilder &builder, OperationState &state, ValueRange values) {
  state.addOperands(values);
  OpBuilder::InsertionGuard guard(builder);
  for (Type type : values.getTypes())
    builder.createBlock(state.addRegion(), {}, {type, type}, {state.location, state.location});
}

LogicalResult ReduceOp::verifyRegions() {
  if (failed(HasParent<ParallelOp>::verifyTrait(*this)))
    return failure();
  if (getReductions().size() != getNumOperands())
    return emitOpError() << "has " << getNumOperands() << " operands but " << getReductions().size()
                         << " regions";
  for (auto [index, region, type] : enumerate(getReductions(), getOperandTypes())) {
    if (region.empty() || !minir::equal(region.getArgumentTypes(), ArrayRef<Type>{type, type}))
      return emitOpError() << "needs region #" << index << " to take two arguments of type " << type;
    if (region.front().empty() || !isa<ReduceReturnOp>(region.front().back()))
      return emitOpError() << "needs region #" << index << " to end with 'scf.reduce.return'";
  }
  return success();
}

LogicalResult ReduceReturnOp::verify() {
  if (failed(HasParent<ReduceOp>::verifyTrait(*this)))
    return failure();
  Block *block = getOperation()->getBlock();
  if (!block->args_empty() && block->getArgument(0).getType() != getOperand().getType())
    return emitOpError() << "must return the type of what is reduced, " << block->getArgument(0).getType();
  return success();
}

void ParallelOp::build(OpBuilder &builder, OperationState &state, ValueRange lowerBounds,
                       ValueRange upperBounds, ValueRange steps, ValueRange initVals,
                       function_ref<void(OpBuilder &, Location, ValueRange, ValueRange)> buildBody) {
  buildFields(builder, state, initVals.getTypes(), lowerBounds, upperBounds, steps, initVals);
  OpBuilder::InsertionGuard guard(builder);
  Block *body = startParallelBody(builder, state, steps.size(), {});
  if (buildBody)
    buildBody(builder, state.location, body->getArguments(), initVals);
  builder.setInsertionPointToEnd(body);
  if (initVals.empty() && !body->mightHaveTerminator())
    builder.create<ReduceOp>(state.location);
}

void ParallelOp::build(OpBuilder &builder, OperationState &state, ValueRange lowerBounds,
                       ValueRange upperBounds, ValueRange steps,
                       function_ref<void(OpBuilder &, Location, ValueRange)> buildBody) {
  build(builder, state, lowerBounds, upperBounds, steps, ValueRange(),
        [&](OpBuilder &, Location loc, ValueRange variables, ValueRange) {
          if (buildBody)
            buildBody(builder, loc, variables);
        });
}

// parallel ::= `(` arguments `)` `=` list `to` list `step` list (`init` list)? (`->` types)? region attr-dict

ParseResult ParallelOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument, 4> variables;
  auto parseList = [&]() -> ParseResult {
    SmallVector<OpAsmParser::UnresolvedOperand, 4> list;
    return failure(parser.parseOperandList(list, variables.size(), AsmParser::Delimiter::Paren) ||
                   parser.resolveOperands(list, parser.getBuilder().getIndexType(), state.operands));
  };
  SmallVector<OpAsmParser::UnresolvedOperand, 4> inits;
  if (parseInductionVars(parser, variables) || parser.parseEqual() || parseList() ||
      parser.parseKeyword("to") || parseList() || parser.parseKeyword("step") || parseList() ||
      (succeeded(parser.parseOptionalKeyword("init")) &&
       parser.parseOperandList(inits, AsmParser::Delimiter::Paren)) ||
      parser.parseOptionalArrowTypeList(state.types))
    return failure();
  setOperandSegments(state, {variables.size(), variables.size(), variables.size(), inits.size()});
  return failure(resolveAssignments(parser, {}, inits, state.types, state) ||
                 parseTerminatedRegion<ReduceOp>(parser, *state.addRegion(), state.location, variables) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void ParallelOp::print(OpAsmPrinter &p) {
  // The head is a row of lists, each after its word. Only the last may be empty, and is then left out.
  const std::pair<StringRef, ValueRange> lists[] = {{"", getBody()->getArguments()},
                                                    {" =", getLowerBound()},
                                                    {" to", getUpperBound()},
                                                    {" step", getStep()},
                                                    {" init", getInitVals()}};
  for (auto [word, values] : lists)
    if (!values.empty())
      p << word << " (" << values << ')';
  p.printOptionalArrowTypeList(getResultTypes());
  printRegionAfter(p, " ", getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult ParallelOp::verifyRegions() {
  if (getNumLoops() == 0 || getLowerBound().size() != getNumLoops() ||
      getUpperBound().size() != getNumLoops())
    return emitOpError("needs at least one loop, and a lower bound, an upper bound and a step for each");
  for (Value step : getStep())
    if (getConstantIntValue(step).value_or(1) <= 0)
      return emitOpError("has a constant step that is not positive");
  return failure(
      failed(verifyLoopArguments(*this, getNumLoops())) ||
      failed(verifyEdge(*this, getInitVals().getTypes(), "initial values", getResultTypes(), "results")) ||
      failed(
          verifyEdge(*this, getReduceOp().getOperandTypes(), "reduced values", getResultTypes(), "results")));
}

// scf.forall

void InParallelOp::build(OpBuilder &builder, OperationState &state) {
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(state.addRegion());
}

ParseResult InParallelOp::parse(OpAsmParser &parser, OperationState &state) {
  Region *region = state.addRegion();
  if (parser.parseRegion(*region))
    return failure();
  if (region->empty())
    region->emplaceBlock();
  return parser.parseOptionalAttrDict(state.attributes);
}

void InParallelOp::print(OpAsmPrinter &p) {
  printRegionAfter(p, " ", getRegion());
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult InParallelOp::verifyRegions() {
  if (failed(HasParent<ForallOp>::verifyTrait(*this)))
    return failure();
  if (getRegion().empty())
    return emitOpError("region #0 must have a block");
  for (Operation &op : getYieldingOps()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(op);
    if (!insert)
      return emitOpError() << "may hold only 'tensor.parallel_insert_slice', not '" << op.getName() << "'";
    if (!isa<BlockArgument>(insert.getDest()) ||
        insert.getDest().getParentBlock() != getOperation()->getBlock())
      return insert.emitOpError("may insert only into one of the loop's shared_outs");
  }
  return success();
}

void ForallOp::build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> lowerBounds,
                     ArrayRef<OpFoldResult> upperBounds, ArrayRef<OpFoldResult> steps, ValueRange outputs,
                     std::optional<ArrayAttr> mapping, BodyBuilderFn buildBody) {
  auto [staticLower, dynamicLower] = decomposeMixedValues(lowerBounds);
  auto [staticUpper, dynamicUpper] = decomposeMixedValues(upperBounds);
  auto [staticSteps, dynamicSteps] = decomposeMixedValues(steps);
  buildFields(builder, state, outputs.getTypes(), dynamicLower, dynamicUpper, dynamicSteps, staticLower,
              staticUpper, staticSteps, outputs, mapping.value_or(ArrayAttr()));
  OpBuilder::InsertionGuard guard(builder);
  Block *body = startParallelBody(builder, state, steps.size(), outputs.getTypes());
  if (buildBody)
    buildBody(builder, state.location, body->getArguments());
  else
    builder.create<InParallelOp>(state.location);
}

void ForallOp::build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> upperBounds,
                     ValueRange outputs, std::optional<ArrayAttr> mapping, BodyBuilderFn buildBody) {
  SmallVector<OpFoldResult> zeros(upperBounds.size(), builder.getIndexAttr(0));
  SmallVector<OpFoldResult> ones(upperBounds.size(), builder.getIndexAttr(1));
  build(builder, state, zeros, upperBounds, ones, outputs, mapping, buildBody);
}

bool ForallOp::isNormalized() const {
  return areAllConstantIntValue(getMixedLowerBound(), 0) && areAllConstantIntValue(getMixedStep(), 1);
}

// forall ::= `(` arguments `)` (`in` list | `=` list `to` list `step` list)
//            (`shared_outs` assignments `->` types)? region attr-dict

ParseResult ForallOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::Argument, 4> arguments;
  if (parseInductionVars(parser, arguments))
    return failure();
  size_t rank = arguments.size();
  SmallVector<int64_t> lower, upper, steps;
  if (succeeded(parser.parseOptionalKeyword("in"))) {
    lower.assign(rank, 0);
    steps.assign(rank, 1);
    if (parseMixedIndices(parser, state, upper))
      return failure();
  } else if (parser.parseEqual() || parseMixedIndices(parser, state, lower) || parser.parseKeyword("to") ||
             parseMixedIndices(parser, state, upper) || parser.parseKeyword("step") ||
             parseMixedIndices(parser, state, steps)) {
    return failure();
  }
  SmallVector<OpAsmParser::UnresolvedOperand, 4> outputs;
  if (succeeded(parser.parseOptionalKeyword("shared_outs")) &&
      (parser.parseAssignmentList(arguments, outputs) || parser.parseOptionalArrowTypeList(state.types)))
    return failure();

  auto addList = [&](StringRef name, ArrayRef<int64_t> numbers) -> size_t {
    state.addAttribute(name, parser.getBuilder().getDenseI64ArrayAttr(numbers));
    return count(numbers, ShapedType::kDynamic);
  };
  setOperandSegments(state, {addList("staticLowerBound", lower), addList("staticUpperBound", upper),
                             addList("staticStep", steps), outputs.size()});
  return failure(
      resolveAssignments(parser, MutableArrayRef(arguments).drop_front(rank), outputs, state.types, state) ||
      parseTerminatedRegion<InParallelOp>(parser, *state.addRegion(), state.location, arguments) ||
      parser.parseOptionalAttrDict(state.attributes));
}

void ForallOp::print(OpAsmPrinter &p) {
  p << " (" << getInductionVars() << (isNormalized() ? ") in " : ") = ");
  if (!isNormalized()) {
    printMixedIndices(p, getDynamicLowerBound(), getStaticLowerBound());
    p << " to ";
  }
  printMixedIndices(p, getDynamicUpperBound(), getStaticUpperBound());
  if (!isNormalized()) {
    p << " step ";
    printMixedIndices(p, getDynamicStep(), getStaticStep());
  }
  if (getNumResults() != 0) {
    p << " shared_outs";
    printAssignments(p, getRegionOutArgs(), getOutputs());
    p << " -> (" << getResultTypes() << ')';
  }
  p << ' ';
  p.printRegion(getRegion(), /*printEntryBlockArgs=*/false,
                getNumResults() != 0 || !getTerminator()->getDiscardableAttrs().empty());
  p.printOptionalAttrDict(getOperation()->getAttrs(),
                          {"operandSegmentSizes", "staticLowerBound", "staticUpperBound", "staticStep"});
}

LogicalResult ForallOp::verify() {
  if (ArrayAttr mapping = getMappingAttr();
      mapping && !mapping.empty() && int64_t(mapping.size()) != getRank())
    return emitOpError() << "has " << getRank() << " loops but a mapping for " << mapping.size();
  return failure(
      failed(verifyListOfOperandsOrIntegers(*this, "lower bound", getRank(), getStaticLowerBound(),
                                            getDynamicLowerBound())) ||
      failed(verifyListOfOperandsOrIntegers(*this, "upper bound", getRank(), getStaticUpperBound(),
                                            getDynamicUpperBound())) ||
      failed(verifyListOfOperandsOrIntegers(*this, "step", getRank(), getStaticStep(), getDynamicStep())) ||
      failed(verifyEdge(*this, getOutputs().getTypes(), "shared tensors", getResultTypes(), "results")) ||
      failed(verifyLoopArguments(*this, getRank(), getResultTypes())));
}

} // namespace minir::scf
