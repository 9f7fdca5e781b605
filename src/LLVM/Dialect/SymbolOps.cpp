// The LLVM dialect's globals and functions, and the ops that refer to them.
#include "minir/Interfaces/FunctionImplementation.h"
#include "LLVM/Dialect/Detail.h"

namespace minir::LLVM {

/// Reads the name of a case, if one comes next.
template <class Enum> static Enum parseOptionalCase(OpAsmParser &parser) {
  for (const EnumCase &each : getEnumInfo(Enum()).cases)
    if (!each.name.empty() && succeeded(parser.parseOptionalKeyword(each.name)))
      return Enum(each.value);
  return Enum();
}

// linkage ::= (`external` | `internal` | ...)? (`unnamed_addr` | `local_unnamed_addr`)?
static void parseLinkage(OpAsmParser &parser, OperationState &state) {
  MLIRContext *context = parser.getContext();
  state.addAttribute("linkage", LinkageAttr::get(context, parseOptionalCase<Linkage>(parser)));
  state.addAttribute("unnamed_addr",
                     IntEnumAttr<UnnamedAddr>::get(context, parseOptionalCase<UnnamedAddr>(parser)));
}

static void printUnnamedAddr(OpAsmPrinter &p, UnnamedAddr unnamed) {
  if (unnamed != UnnamedAddr::None)
    p << ' ' << stringifyEnum(unnamed);
}

// Globals.

void GlobalOp::build(OpBuilder &builder, OperationState &state, Type type, bool isConstant, Linkage linkage,
                     StringRef name, Attribute value, uint64_t alignment, unsigned addrSpace) {
  buildFields(builder, state, TypeAttr::get(type), isConstant, linkage, builder.getStringAttr(name), value,
              alignment ? builder.getI64IntegerAttr(alignment) : Attribute(),
              builder.getI32IntegerAttr(addrSpace));
}

// global ::= linkage `constant`? symbol `(` attribute? `)` attr-dict (`:` type)? region?
ParseResult GlobalOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  parseLinkage(parser, state);
  if (succeeded(parser.parseOptionalKeyword("constant")))
    state.addAttribute("constant", builder.getUnitAttr());
  StringAttr name;
  Attribute value;
  if (parser.parseSymbolName(name, "sym_name", state.attributes) || parser.parseLParen() ||
      (parser.parseOptionalRParen() &&
       (parser.parseAttribute(value, "value", state.attributes) || parser.parseRParen())) ||
      parser.parseOptionalAttrDict(state.attributes))
    return failure();

  Type type;
  auto text = dyn_cast_or_null<StringAttr>(value);
  if (text && parser.parseOptionalColon())
    type = LLVMArrayType::get(builder.getI8Type(), text.getValue().size());
  else if (text ? parser.parseType(type) : parser.parseColonType(type))
    return failure();
  state.addAttribute("global_type", TypeAttr::get(type));
  OptionalParseResult region = parser.parseOptionalRegion(*state.addRegion());
  return failure(region.has_value() && *region);
}

void GlobalOp::print(OpAsmPrinter &p) {
  p << ' ' << stringifyEnum(getLinkage());
  printUnnamedAddr(p, getUnnamedAddr());
  p << (getConstant() ? " constant " : " ");
  p.printSymbolName(getSymName());
  p << '(';
  if (getValueAttr())
    p << getValueAttr();
  p << ')';
  printOtherAttrs(p, *this, {"addr_space", "alignment"});
  if (!isa_and_present<StringAttr>(getValueAttr()))
    p << " : " << getType();
  if (getInitializerBlock())
    (p << ' ').printRegion(getInitializer(), /*printEntryBlockArgs=*/false);
}

LogicalResult GlobalOp::verify() {
  if (!isCompatibleType(getType()))
    return emitOpError() << "has the type " << getType() << ", which LLVM does not have";
  Block *initializer = getInitializerBlock();
  if (initializer && (getValueAttr() || initializer->getNumArguments() || initializer->empty() ||
                      !isa<ReturnOp>(initializer->back())))
    return emitOpError("may have a value, or else a block without arguments that returns one");
  if (getValueAttr() && failed(verifyContents(*this, getValueAttr(), getType())))
    return failure();
  return verifyAlignment(*this, getAlignment());
}

void AddressOfOp::build(OpBuilder &builder, OperationState &state, GlobalOp global) {
  buildFields(builder, state, LLVMPointerType::get(builder.getContext(), global.getAddrSpace()),
              FlatSymbolRefAttr::get(global.getSymNameAttr()));
}

void AddressOfOp::build(OpBuilder &builder, OperationState &state, LLVMFuncOp function) {
  buildFields(builder, state, LLVMPointerType::get(builder.getContext()),
              FlatSymbolRefAttr::get(function.getSymNameAttr()));
}

LogicalResult AddressOfOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  Operation *symbol = symbolTables.lookupNearestSymbolFrom(*this, getGlobalNameAttr());
  // One of MLIR's that minir lacks, such as llvm.mlir.alias, is kept as it is.
  if (!symbol || (symbol->isRegistered() && !isa<GlobalOp, LLVMFuncOp>(symbol)))
    return emitOpError() << "'" << getGlobalName()
                         << "' does not reference an llvm.mlir.global or an llvm.func";
  if (auto global = dyn_cast<GlobalOp>(symbol);
      global && global.getAddrSpace() != getType().getAddressSpace())
    return emitOpError("must have the address space of its global");
  return success();
}

// Functions.

void LLVMFuncOp::build(OpBuilder &builder, OperationState &state, StringRef name, Type type,
                       Linkage linkage) {
  buildFields(builder, state, builder.getStringAttr(name), TypeAttr::get(type), linkage);
}

Block *LLVMFuncOp::addEntryBlock(OpBuilder &builder) const {
  OpBuilder::InsertionGuard guard(builder);
  return builder.createBlock(&getBody(), getBody().end(), getArgumentTypes(),
                             SmallVector<Location>(getNumArguments(), getLoc()));
}

// func ::= linkage symbol `(` parameters `)` (`->` type)? (`attributes` dictionary)? region?
ParseResult LLVMFuncOp::parse(OpAsmParser &parser, OperationState &state) {
  parseLinkage(parser, state);
  auto buildType = [](Builder &builder, ArrayRef<Type> params, ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag variadic, std::string &reason) -> Type {
    if (results.size() > 1) {
      reason = "a function of LLVM has one result at most";
      return {};
    }
    Type result = results.empty() ? LLVMVoidType::get(builder.getContext()) : results[0];
    return LLVMFunctionType::get(result, params, variadic.isVariadic());
  };
  return function_interface_impl::parseFunctionOp(parser, state, /*allowVariadic=*/true,
                                                  getFunctionTypeAttrName(state.name), buildType, {}, {});
}

static ArrayRef<NamedAttribute> getEntriesAt(ArrayAttr dictionaries, unsigned index) {
  return dictionaries ? cast<DictionaryAttr>(dictionaries[index]).getValue() : ArrayRef<NamedAttribute>();
}

void LLVMFuncOp::print(OpAsmPrinter &p) {
  if (getLinkage() != Linkage::External)
    p << ' ' << stringifyEnum(getLinkage());
  printUnnamedAddr(p, getUnnamedAddr());
  (p << ' ').printSymbolName(getSymName());
  p << '(';
  interleaveComma(seq(getNumArguments()), p.getStream(), [&](unsigned i) {
    if (isExternal())
      (p << getArgumentTypes()[i]).printOptionalAttrDict(getEntriesAt(getArgAttrsAttr(), i));
    else
      p.printRegionArgument(getArgument(i), getEntriesAt(getArgAttrsAttr(), i));
  });
  if (isVarArg())
    p << (getNumArguments() ? ", ..." : "...");
  p << ')';

  if (getResultTypes().empty() || getEntriesAt(getResAttrsAttr(), 0).empty()) {
    p.printOptionalArrowTypeList(getResultTypes());
  } else {
    (p << " -> (" << getResultTypes()[0]).printOptionalAttrDict(getEntriesAt(getResAttrsAttr(), 0));
    p << ')';
  }
  printOtherAttrs(p, *this, {"no_inline"}, /*withKeyword=*/true);
  if (!isExternal())
    (p << ' ').printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

LogicalResult LLVMFuncOp::verify() {
  for (auto [types, attrs] :
       {std::pair(getArgumentTypes(), getArgAttrsAttr()), std::pair(getResultTypes(), getResAttrsAttr())}) {
    for (Type type : types)
      if (!isCompatibleType(type))
        return emitOpError() << "takes or gives a " << type << ", which LLVM does not have";
    if (attrs && (attrs.size() != types.size() ||
                  !all_of(attrs, [](Attribute each) { return isa<DictionaryAttr>(each); })))
      return emitOpError("needs one dictionary of attributes for each argument, and for each result");
  }
  if (isExternal() && getLinkage() != Linkage::External)
    return emitOpError("has no body, so its linkage must be external");
  if (!isExternal() && !equal(front().getArgumentTypes(), getArgumentTypes()))
    return emitOpError("needs an entry block with the arguments of its signature");
  return success();
}

LogicalResult ReturnOp::verify() {
  Operation *parent = getOperation()->getParentOp();
  SmallVector<Type, 1> expected;
  if (auto function = dyn_cast_or_null<LLVMFuncOp>(parent))
    append_range(expected, function.getResultTypes());
  else if (auto global = dyn_cast_or_null<GlobalOp>(parent))
    expected.push_back(global.getType());
  else
    return success();
  if (equal(getOperandTypes(), expected))
    return success();
  return expected.empty() ? emitOpError("must return nothing")
                          : emitOpError() << "must return a " << expected[0];
}

// Calls.

void CallOp::build(OpBuilder &builder, OperationState &state, LLVMFunctionType type, FlatSymbolRefAttr callee,
                   ValueRange args) {
  buildFields(builder, state, TypeRange(type.getResults()), args, ValueRange(), callee,
              type.isVarArg() ? TypeAttr::get(type) : Attribute());
}
void CallOp::build(OpBuilder &builder, OperationState &state, LLVMFuncOp callee, ValueRange args) {
  build(builder, state, callee.getFunctionType(), callee.getSymName(), args);
}
void CallOp::build(OpBuilder &builder, OperationState &state, LLVMFunctionType type, StringRef callee,
                   ValueRange args) {
  build(builder, state, type, FlatSymbolRefAttr::get(builder.getContext(), callee), args);
}
void CallOp::build(OpBuilder &builder, OperationState &state, LLVMFunctionType type, ValueRange args) {
  build(builder, state, type, FlatSymbolRefAttr(), args);
}
void CallOp::build(OpBuilder &builder, OperationState &state, TypeRange results, FlatSymbolRefAttr callee,
                   ValueRange args) {
  buildFields(builder, state, results, args, ValueRange(), callee);
}
void CallOp::build(OpBuilder &builder, OperationState &state, TypeRange results, StringRef callee,
                   ValueRange args) {
  build(builder, state, results, FlatSymbolRefAttr::get(builder.getContext(), callee), args);
}

CallInterfaceCallable CallOp::getCallableForCallee() const {
  if (getCalleeAttr())
    return SymbolRefAttr(getCalleeAttr());
  return Value(getOperand(0));
}

LLVMFunctionType CallOp::getCalleeFunctionType() const {
  if (getVarCalleeType())
    return *getVarCalleeType();
  return LLVMFunctionType::get(getResult() ? getResult().getType() : LLVMVoidType::get(getContext()),
                               to_vector(getArgOperands().getTypes()));
}

// call ::= (symbol | operand) `(` operands `)` (`vararg` `(` type `)`)? attr-dict `:` (type `,`)?
// function-type
ParseResult CallOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands;
  StringAttr name;
  if (succeeded(parser.parseOptionalSymbolName(name)))
    state.addAttribute("callee", FlatSymbolRefAttr::get(name));
  else if (parser.parseOperand(operands.emplace_back()))
    return failure();
  if (parser.parseOperandList(operands, AsmParser::Delimiter::Paren))
    return failure();
  if (LLVMFunctionType variadic; succeeded(parser.parseOptionalKeyword("vararg"))) {
    if (parser.parseLParen() || parser.parseType(variadic) || parser.parseRParen())
      return failure();
    state.addAttribute("var_callee_type", TypeAttr::get(variadic));
  }

  SmallVector<Type> types;
  FunctionType type;
  if (parser.parseOptionalAttrDict(state.attributes) || parser.parseColon() ||
      (!name && (parser.parseType(types.emplace_back()) || parser.parseComma())) || parser.parseType(type))
    return failure();
  append_range(types, type.getInputs());
  state.addTypes(type.getResults());
  state.addAttribute("operandSegmentSizes",
                     parser.getBuilder().getDenseI32ArrayAttr({int32_t(operands.size()), 0}));
  return parser.resolveOperands(operands, types, parser.getNameLoc(), state.operands);
}

void CallOp::print(OpAsmPrinter &p) {
  if (getCalleeAttr())
    p << ' ' << getCalleeAttr();
  else
    p << ' ' << getOperand(0);
  p << '(' << getArgOperands() << ')';
  if (getVarCalleeType())
    p << " vararg(" << *getVarCalleeType() << ')';
  printOtherAttrs(p, *this, {"fastmathFlags"});
  p << " : ";
  if (!getCalleeAttr())
    p << getOperand(0).getType() << ", ";
  p.printFunctionalType(getArgOperands().getTypes(), getResultTypes());
}

/// The call's operands and result fit a function of this type.
static LogicalResult verifyCallOf(CallOp call, LLVMFunctionType type) {
  OperandRange args = call.getArgOperands();
  if (type.isVarArg() && args.size() > type.getNumParams())
    args = args.take_front(type.getNumParams());
  if (!equal(args.getTypes(), type.getParams()) || !equal(call.getResultTypes(), type.getResults()))
    return call.emitOpError() << "has operands or a result that do not fit its callee's type, " << type;
  return success();
}

LogicalResult CallOp::verify() {
  if (getNumResults() > 1 || !getOpBundleOperands().empty())
    return emitOpError("may have one result, and no operand bundle");
  if (!getCalleeAttr() && (getNumOperands() == 0 || !isa<LLVMPointerType>(getOperand(0).getType())))
    return emitOpError("needs a callee, or else a pointer as its first operand");
  if (getVarCalleeType() && !getVarCalleeType()->isVarArg())
    return emitOpError("needs a type that ends in '...' in 'vararg'");
  return getVarCalleeType() ? verifyCallOf(*this, *getVarCalleeType()) : success();
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  if (!getCalleeAttr())
    return success();
  auto callee = symbolTables.lookupNearestSymbolFrom<LLVMFuncOp>(*this, getCalleeAttr());
  if (!callee)
    return emitOpError() << "'" << *getCallee() << "' does not reference an llvm.func";
  if (callee.isVarArg() != getVarCalleeType().has_value() ||
      (callee.isVarArg() && getVarCalleeType() != callee.getFunctionType()))
    return emitOpError() << "needs 'vararg' with its callee's type, " << callee.getFunctionType()
                         << ", exactly if that ends in '...'";
  return verifyCallOf(*this, callee.getFunctionType());
}

} // namespace minir::LLVM
