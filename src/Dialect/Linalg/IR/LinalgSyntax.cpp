// The custom forms of the linalg ops, and the names of their values. Each grammar rule stands above its
// parser.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/IR/OpImplementation.h"

namespace minir::linalg {

/// typed-operands ::= operands `:` types
static ParseResult parseTypedOperands(OpAsmParser &parser, OperationState &state,
                                      bool hasAttributesBeforeTypes = false) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands;
  SmallVector<Type, 4> types;
  return failure(parser.parseOperandList(operands) ||
                 (hasAttributesBeforeTypes && parser.parseOptionalAttrDict(state.attributes)) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, loc, state.operands));
}

/// ins-outs ::= attr-dict (`ins` `(` typed-operands `)`)? (`outs` `(` typed-operands `)`)?
static ParseResult parseInsOuts(OpAsmParser &parser, OperationState &state, unsigned &numInputs) {
  auto parseGroup = [&](StringRef keyword) {
    return !parser.parseOptionalKeyword(keyword) &&
           (parser.parseLParen() || parseTypedOperands(parser, state) || parser.parseRParen());
  };
  if (parser.parseOptionalAttrDict(state.attributes) || parseGroup("ins"))
    return failure();
  numInputs = state.operands.size();
  return failure(parseGroup("outs"));
}

/// The same, for an op that records the two counts.
static ParseResult parseInsOuts(OpAsmParser &parser, OperationState &state) {
  unsigned numInputs;
  if (parseInsOuts(parser, state, numInputs))
    return failure();
  state.setOperandSegmentSizes({int32_t(numInputs), int32_t(state.operands.size() - numInputs)});
  return success();
}

static void printInsOuts(OpAsmPrinter &p, LinalgOp op) {
  if (OperandRange inputs = op.getInputs(); !inputs.empty())
    p << " ins(" << inputs << " : " << inputs.getTypes() << ')';
  if (OperandRange inits = op.getDpsInits(); !inits.empty())
    p << " outs(" << inits << " : " << inits.getTypes() << ')';
}

/// The arguments for the inputs are called `%in`, and the rest `initName`.
static void nameArguments(LinalgOp op, Region &region, StringRef initName, OpAsmSetValueNameFn setName) {
  unsigned numInputs = op.getNumDpsInputs();
  for (BlockArgument argument : region.getArguments())
    setName(argument, argument.getArgNumber() < numInputs ? "in" : initName);
}

static void nameResult(Operation *op, StringRef name, OpAsmSetValueNameFn setName) {
  if (op->getNumResults() > 0)
    setName(op->getResult(0), name);
}

// linalg.yield

/// yield ::= operands attr-dict (`:` types)?
ParseResult YieldOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseTypedOperands(parser, state, /*hasAttributesBeforeTypes=*/true);
}

void YieldOp::print(OpAsmPrinter &p) {
  if (getNumOperands() > 0)
    p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  if (getNumOperands() > 0)
    p << " : " << getOperandTypes();
}

// linalg.generic

/// In the custom form, iterator types are strings. This replaces them by enums.
static ParseResult convertIteratorTypes(OpAsmParser &parser, OperationState &state, SMLoc loc) {
  StringAttr name = GenericOp::getIteratorTypesAttrName(state.name);
  auto entry =
      find_if(state.attributes, [&](NamedAttribute attribute) { return attribute.getName() == name; });
  if (entry == state.attributes.end() || !isa<ArrayAttr>(entry->getValue()))
    return parser.emitError(loc, "expected an array called 'iterator_types'");

  SmallVector<Attribute, 8> types;
  Attribute previous;
  for (Attribute element : cast<ArrayAttr>(entry->getValue())) {
    if (element == previous) {
      types.push_back(Attribute(types.back()));
      continue;
    }
    previous = element;
    auto text = dyn_cast<StringAttr>(element);
    auto type = text ? symbolizeEnum<utils::IteratorType>(text.getValue()) : std::nullopt;
    if (!type && !isa<IteratorTypeAttr>(element))
      return parser.emitError(loc) << "expected the iterator type \"parallel\" or \"reduction\", got "
                                   << element;
    types.push_back(type ? IteratorTypeAttr::get(parser.getContext(), *type) : element);
  }
  *entry = NamedAttribute(name, parser.getBuilder().getArrayAttr(types));
  return success();
}

/// generic ::= (attr-dict | alias) ins-outs (`attrs` `=` attr-dict)? region (`->` types)?
ParseResult GenericOp::parse(OpAsmParser &parser, OperationState &state) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (parser.getCurrentLocation().getPointer() == loc.getPointer()) {
    DictionaryAttr aliased;
    if (parser.parseAttribute(aliased))
      return failure();
    state.addAttributes(aliased.getValue());
  }
  if (convertIteratorTypes(parser, state, loc) || parseInsOuts(parser, state))
    return failure();
  if (!parser.parseOptionalKeyword("attrs") &&
      (parser.parseEqual() || parser.parseOptionalAttrDict(state.attributes)))
    return failure();
  return failure(parser.parseRegion(*state.addRegion()) || parser.parseOptionalArrowTypeList(state.types));
}

void GenericOp::print(OpAsmPrinter &p) {
  p << " {";
  if (StringAttr doc = getDocAttr())
    p << "doc = " << doc << ", ";
  p << "indexing_maps = " << getIndexingMaps() << ", iterator_types = [";
  StringRef separator = "";
  for (utils::IteratorType type : getIteratorTypesArray())
    p << std::exchange(separator, ", ")
      << (isParallelIterator(type) ? StringRef("\"parallel\"") : StringRef("\"reduction\""));
  p << ']';
  if (StringAttr libraryCall = getLibraryCallAttr())
    p << ", library_call = " << libraryCall;
  p << '}';
  printInsOuts(p, *this);
  if (ArrayRef<NamedAttribute> others = getOperation()->getDiscardableAttrs(); !others.empty()) {
    p << " attrs = ";
    p.printOptionalAttrDict(others);
  }
  p << ' ';
  p.printRegion(getRegion());
  p.printOptionalArrowTypeList(getResultTypes());
}

void GenericOp::getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName) {
  nameArguments(*this, region, "out", setName);
}

// map, reduce, transpose and broadcast

/// destination ::= ins-outs (name `=` `[` integers `]`)? attr-dict
///
/// The list is there if the op declares an attribute, and `name` is that attribute's.
static ParseResult parseDestination(OpAsmParser &parser, OperationState &state) {
  unsigned numInputs;
  if (parseInsOuts(parser, state, numInputs))
    return failure();
  unsigned numInits = state.operands.size() - numInputs;
  bool isReduce = state.name.getTypeID() == TypeID::get<ReduceOp>();
  if (numInits == 0 || numInits != (isReduce ? numInputs : 1))
    return parser.emitError(parser.getNameLoc())
           << "expected one operand in 'outs'" << (isReduce ? " for each in 'ins'" : "");
  addTensorResults(state, ValueRange(state.operands).take_back(numInits));

  for (StringAttr name : state.name.getAttributeNames()) {
    SmallVector<int64_t> values;
    auto parseValue = [&] { return parser.parseInteger(values.emplace_back()); };
    if (parser.parseKeyword(name.getValue()) || parser.parseEqual() ||
        parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Square, parseValue))
      return failure();
    state.addAttribute(name, parser.getBuilder().getDenseI64ArrayAttr(values));
  }
  return parser.parseOptionalAttrDict(state.attributes);
}

static void printDestination(OpAsmPrinter &p, LinalgOp op) {
  printInsOuts(p, op);
  for (StringAttr name : op->getName().getAttributeNames())
    p << ' ' << name.getValue() << " = [" << cast<DenseI64ArrayAttr>(op->getAttrSlots().front()).asArrayRef()
      << "] ";
  p.printOptionalAttrDict(op->getDiscardableAttrs());
}

/// What the one op of a short body is applied to. That of a reduce takes the init first.
static SmallVector<Value> getShortBodyOperands(ValueRange arguments, bool isReduce) {
  SmallVector<Value> operands(arguments.begin(), arguments.end());
  if (isReduce)
    operands.insert(operands.begin(), operands.pop_back_val());
  return operands;
}

/// map-or-reduce ::= `{` op-name attr-dict `}` destination | destination `(` arguments `)` region
static ParseResult parseMapOrReduce(OpAsmParser &parser, OperationState &state, bool isReduce) {
  if (parser.parseOptionalLBrace()) {
    SmallVector<OpAsmParser::Argument> arguments;
    return failure(parseDestination(parser, state) ||
                   parser.parseArgumentList(arguments, OpAsmParser::Delimiter::Paren, /*allowType=*/true) ||
                   parser.parseRegion(*state.addRegion(), arguments));
  }
  StringRef opName;
  NamedAttrList attributes;
  SMLoc nameLoc = parser.getCurrentLocation();
  if (parser.parseKeyword(&opName) || parser.parseOptionalAttrDict(attributes) || parser.parseRBrace() ||
      parseDestination(parser, state))
    return failure();
  parser.getContext()->getOrLoadDialect(opName.split('.').first);
  if (!OperationName(opName, parser.getContext()).isRegistered() &&
      !parser.getContext()->allowsUnregisteredDialects())
    return parser.emitError(nameLoc) << "there is no op called '" << opName << "'";

  OpBuilder builder(parser.getContext());
  Type type = getPayloadType(state.operands.back().getType());
  addBody(builder, state, ValueRange(state.operands).drop_back(!isReduce),
          [&](OpBuilder &, Location loc, ValueRange arguments) {
            Operation *payload = builder.create(loc, builder.getStringAttr(opName),
                                                getShortBodyOperands(arguments, isReduce), type, attributes);
            builder.create<YieldOp>(loc, payload->getResults());
          });
  return success();
}

/// The one op of a body that the short form describes in full, or null.
static Operation *getShortBodyOp(LinalgOp op, bool isReduce) {
  Block *body = op.getBody();
  Operation *payload = &body->front();
  bool isShort =
      body->getOperations().size() == 2 && op.getNumDpsInits() == 1 && !body->args_empty() &&
      payload->getNumRegions() == 0 && body->back().getDiscardableAttrs().empty() &&
      ValueRange(body->back().getOperands()) == ValueRange(payload->getResults()) &&
      ValueRange(payload->getOperands()) == ValueRange(getShortBodyOperands(body->getArguments(), isReduce));
  return isShort ? payload : nullptr;
}

static void printMapOrReduce(OpAsmPrinter &p, LinalgOp op, bool isReduce) {
  if (Operation *payload = getShortBodyOp(op, isReduce)) {
    p << " { " << payload->getName().getStringRef();
    auto fastMath = payload->getAttrOfType<EnumAttrBase>("fastmath");
    p.printOptionalAttrDict(payload->getAttrs(), {fastMath && fastMath.getRawValue() == 0 ? "fastmath" : ""});
    p << " }";
    return printDestination(p, op);
  }
  printDestination(p, op);
  p.increaseIndent();
  p.printNewline();
  p << '(';
  for (BlockArgument argument : op.getBody()->getArguments()) {
    p << StringRef(argument.getArgNumber() > 0 ? ", " : "");
    p.printRegionArgument(argument);
  }
  p << ") ";
  p.printRegion(op.getRegion(), /*printEntryBlockArgs=*/false);
  p.decreaseIndent();
}

/// Transpose and broadcast: a destination, and a body that is left out.
static ParseResult parseRearrangement(OpAsmParser &parser, OperationState &state) {
  if (parseDestination(parser, state))
    return failure();
  OpBuilder builder(parser.getContext());
  addBody(builder, state, state.operands, yieldFirstArgument);
  return success();
}

ParseResult MapOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseMapOrReduce(parser, state, false);
}
void MapOp::print(OpAsmPrinter &p) { printMapOrReduce(p, *this, false); }
void MapOp::getAsmResultNames(OpAsmSetValueNameFn setName) { nameResult(*this, "mapped", setName); }
void MapOp::getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName) {
  nameArguments(*this, region, "init", setName);
}

ParseResult ReduceOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseMapOrReduce(parser, state, true);
}
void ReduceOp::print(OpAsmPrinter &p) { printMapOrReduce(p, *this, true); }
void ReduceOp::getAsmResultNames(OpAsmSetValueNameFn setName) { nameResult(*this, "reduced", setName); }
void ReduceOp::getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName) {
  nameArguments(*this, region, "init", setName);
}

ParseResult TransposeOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseRearrangement(parser, state);
}
void TransposeOp::print(OpAsmPrinter &p) { printDestination(p, *this); }
void TransposeOp::getAsmResultNames(OpAsmSetValueNameFn setName) { nameResult(*this, "transposed", setName); }

ParseResult BroadcastOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseRearrangement(parser, state);
}
void BroadcastOp::print(OpAsmPrinter &p) { printDestination(p, *this); }
void BroadcastOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameResult(*this, "broadcasted", setName);
}

// Named ops

/// named ::= (`kind` `=` attribute)? (`indexing_maps` `=` attribute)? ins-outs attr-dict (`->` types)?
ParseResult NamedOp::parse(OpAsmParser &parser, OperationState &state) {
  for (StringRef name : {StringRef("kind"), kIndexingMaps}) {
    Attribute value;
    if (state.name.getInfo().findSlot(name) >= 0 && !parser.parseOptionalKeyword(name) &&
        (parser.parseEqual() || parser.parseAttribute(value, name, state.attributes)))
      return failure();
  }
  if (state.name.getTypeID() == TypeID::get<ContractOp>() && !state.attributes.get(kIndexingMaps))
    return parser.emitError(parser.getCurrentLocation(), "expected 'indexing_maps'");
  if (parseInsOuts(parser, state) || parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseOptionalArrowTypeList(state.types))
    return failure();
  OpBuilder builder(parser.getContext());
  return completeNamedOp(builder, state, [&] { return parser.emitError(parser.getNameLoc()); });
}

void NamedOp::print(OpAsmPrinter &p) {
  Operation *op = getOperation();
  SmallVector<StringRef, 4> elided = {kOperandSegmentSizes, "linalg.memoized_indexing_maps"};
  if (auto elementwise = dyn_cast<ElementwiseOp>(op)) {
    p << " kind=" << elementwise.getKindAttr();
    elided.push_back("kind");
  }
  if (isa<ElementwiseOp, ContractionOp>(op)) {
    if (ArrayAttr maps = getIndexingMaps(); maps != getDefaultMaps(op->getName(), getOperandTypes()))
      p << " indexing_maps = " << maps;
    elided.push_back(kIndexingMaps);
  }
  p.printOptionalAttrDict(isa<PlainOp>(op) ? op->getDiscardableAttrs() : op->getAttrs(), elided);
  printInsOuts(p, *this);
  p.printOptionalArrowTypeList(getResultTypes());
}

} // namespace minir::linalg
