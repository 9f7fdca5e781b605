// The signature, syntax and rules of function ops.
//
// `arg_attrs` and `res_attrs` hold one dictionary per argument or result, and are absent if all would be
// empty.
#include "minir/Interfaces/FunctionInterfaces.h"

#include "minir/Interfaces/FunctionImplementation.h"
#include "minir/Support/BitVector.h"

namespace minir {

static constexpr StringRef kFunctionType = "function_type", kArgAttrs = "arg_attrs", kResAttrs = "res_attrs";
using Dictionaries = SmallVector<DictionaryAttr, 4>;

/// Null if all of `dictionaries` are null or empty.
static ArrayAttr packDictionaries(MLIRContext *context, ArrayRef<DictionaryAttr> dictionaries) {
  bool any = false;
  for (DictionaryAttr dictionary : dictionaries)
    any |= dictionary && !dictionary.empty();
  if (!any)
    return {};
  SmallVector<Attribute, 4> elements;
  for (DictionaryAttr dictionary : dictionaries)
    elements.push_back(dictionary ? dictionary : DictionaryAttr::get(context));
  return ArrayAttr::get(context, elements);
}

static DictionaryAttr getDictionaryAt(ArrayAttr all, unsigned index) {
  return all ? cast<DictionaryAttr>(all[index]) : DictionaryAttr();
}

/// Lets `edit` change the first `count` dictionaries in the attribute `name`.
static void editDictionaries(Operation *op, StringRef name, size_t count,
                             function_ref<void(Dictionaries &)> edit) {
  Dictionaries dictionaries;
  if (auto all = op->getAttrOfType<ArrayAttr>(name))
    for (Attribute dictionary : all)
      dictionaries.push_back(cast<DictionaryAttr>(dictionary));
  dictionaries.resize(count);
  edit(dictionaries);
  if (ArrayAttr packed = packDictionaries(op->getContext(), dictionaries))
    op->setAttr(name, packed);
  else
    op->removeAttr(name);
}

static void setDictionaryEntry(DictionaryAttr &dictionary, StringRef name, Attribute value) {
  NamedAttrList entries = dictionary ? NamedAttrList(dictionary) : NamedAttrList();
  entries.set(name, value);
  dictionary = entries.getDictionary(value.getContext());
}

FunctionType FunctionOpInterface::getFunctionType() const {
  return cast<FunctionTypeAttr>(getOperation()->getAttr(kFunctionType)).getValue();
}

void FunctionOpInterface::setType(FunctionType type) const {
  getOperation()->setAttr(kFunctionType, TypeAttr::get(type));
  editDictionaries(*this, kArgAttrs, type.getNumInputs(), [](Dictionaries &) {});
  editDictionaries(*this, kResAttrs, type.getNumResults(), [](Dictionaries &) {});
}

Block *FunctionOpInterface::addEntryBlock() const {
  if (!isExternal())
    reportFatalError("addEntryBlock: the function already has a body");
  Block *entry = addBlock();
  for (Type type : getArgumentTypes())
    entry->addArgument(type, getLoc());
  return entry;
}

/// Lets `edit` change the types and attributes of the arguments or results, as `name` says.
static void editSignature(FunctionOpInterface function, StringRef name,
                          function_ref<void(SmallVector<Type> &, Dictionaries &)> edit) {
  SmallVector<Type> inputs(function.getArgumentTypes()), results(function.getResultTypes());
  SmallVector<Type> &types = name == kArgAttrs ? inputs : results;
  editDictionaries(function, name, types.size(), [&](Dictionaries &all) { edit(types, all); });
  function.setType(FunctionType::get(function.getContext(), inputs, results));
}

static void insertInSignature(FunctionOpInterface function, StringRef name, unsigned index, Type type,
                              DictionaryAttr attrs) {
  editSignature(function, name, [&](SmallVector<Type> &types, Dictionaries &all) {
    types.insert(types.begin() + index, type);
    all.insert(all.begin() + index, attrs);
  });
}

static void eraseFromSignature(FunctionOpInterface function, StringRef name, const BitVector &indices) {
  editSignature(function, name, [&](SmallVector<Type> &types, Dictionaries &all) {
    size_t kept = 0;
    for (size_t i = 0; i < types.size(); ++i) {
      if (indices[i])
        continue;
      types[kept] = types[i];
      all[kept++] = all[i];
    }
    types.truncate(kept);
    all.truncate(kept);
  });
}

LogicalResult FunctionOpInterface::insertArgument(unsigned index, Type type, DictionaryAttr attrs,
                                                  Location loc) const {
  insertInSignature(*this, kArgAttrs, index, type, attrs);
  if (!isExternal())
    front().insertArgument(index, type, loc);
  return success();
}

LogicalResult FunctionOpInterface::eraseArguments(const BitVector &indices) const {
  eraseFromSignature(*this, kArgAttrs, indices);
  if (!isExternal())
    front().eraseArguments(indices);
  return success();
}

LogicalResult FunctionOpInterface::eraseArgument(unsigned index) const {
  return eraseArguments(BitVector(getNumArguments()).set(index));
}

LogicalResult FunctionOpInterface::insertResult(unsigned index, Type type, DictionaryAttr attrs) const {
  insertInSignature(*this, kResAttrs, index, type, attrs);
  return success();
}

LogicalResult FunctionOpInterface::eraseResults(const BitVector &indices) const {
  eraseFromSignature(*this, kResAttrs, indices);
  return success();
}

LogicalResult FunctionOpInterface::eraseResult(unsigned index) const {
  return eraseResults(BitVector(getNumResults()).set(index));
}

DictionaryAttr FunctionOpInterface::getArgAttrDict(unsigned index) const {
  return getDictionaryAt(getOperation()->getAttrOfType<ArrayAttr>(kArgAttrs), index);
}

DictionaryAttr FunctionOpInterface::getResultAttrDict(unsigned index) const {
  return getDictionaryAt(getOperation()->getAttrOfType<ArrayAttr>(kResAttrs), index);
}

Attribute FunctionOpInterface::getArgAttr(unsigned index, StringRef name) const {
  return getArgAttrDict(index) ? getArgAttrDict(index).get(name) : Attribute();
}

Attribute FunctionOpInterface::getResultAttr(unsigned index, StringRef name) const {
  return getResultAttrDict(index) ? getResultAttrDict(index).get(name) : Attribute();
}

void FunctionOpInterface::setArgAttr(unsigned index, StringRef name, Attribute value) const {
  editDictionaries(*this, kArgAttrs, getNumArguments(),
                   [&](Dictionaries &all) { setDictionaryEntry(all[index], name, value); });
}

void FunctionOpInterface::setResultAttr(unsigned index, StringRef name, Attribute value) const {
  editDictionaries(*this, kResAttrs, getNumResults(),
                   [&](Dictionaries &all) { setDictionaryEntry(all[index], name, value); });
}

void FunctionOpInterface::build(OpBuilder &builder, OperationState &state, StringRef name, FunctionType type,
                                ArrayRef<NamedAttribute> attrs, ArrayRef<DictionaryAttr> argAttrs) {
  state.addAttribute(SymbolTable::getSymbolAttrName(), builder.getStringAttr(name));
  state.addAttribute(kFunctionType, TypeAttr::get(type));
  state.addAttribute(kArgAttrs, packDictionaries(builder.getContext(), argAttrs));
  state.addAttributes(attrs);
  state.addRegion();
}

void FunctionOpInterface::buildWithEntryBlock(OpBuilder &builder, OperationState &state, StringRef name,
                                              FunctionType type, ArrayRef<NamedAttribute> attrs,
                                              TypeRange inputs) {
  build(builder, state, name, type, attrs);
  Block &entry = state.regions.back()->emplaceBlock();
  for (Type input : inputs)
    entry.addArgument(input, state.location);
}

// parameter ::= (value-name `:`)? type dictionary? location?
static ParseResult parseParameter(OpAsmParser &parser, SmallVectorImpl<OpAsmParser::Argument> &parameters) {
  SMLoc loc = parser.getCurrentLocation();
  OpAsmParser::Argument &parameter = parameters.emplace_back();
  OptionalParseResult named =
      parser.parseOptionalArgument(parameter, /*allowType=*/true, /*allowAttrs=*/true);
  if (named.has_value() && failed(*named))
    return failure();
  if (parameter.ssaName.name.empty() != parameters[0].ssaName.name.empty())
    return parser.emitError(loc, "must name all of its arguments, or none");
  if (named.has_value())
    return success();
  NamedAttrList attrs;
  if (parser.parseType(parameter.type) || parser.parseOptionalAttrDict(attrs))
    return failure();
  parameter.attrs = attrs.getDictionary(parser.getContext());
  return parser.parseOptionalLocationSpecifier(parameter.sourceLoc);
}

// results ::= `->` (type | `(` (type dictionary?),* `)`)
static ParseResult parseFunctionResults(OpAsmParser &parser, SmallVectorImpl<Type> &types,
                                        Dictionaries &attrs) {
  if (parser.parseOptionalArrow())
    return success();
  auto parseResult = [&]() -> ParseResult {
    NamedAttrList entries;
    if (parser.parseType(types.emplace_back()) || parser.parseOptionalAttrDict(entries))
      return failure();
    attrs.push_back(entries.getDictionary(parser.getContext()));
    return success();
  };
  if (parser.parseOptionalLParen())
    return parser.parseType(types.emplace_back());
  return failure(parser.parseOptionalRParen() &&
                 (parser.parseCommaSeparatedList(parseResult) || parser.parseRParen()));
}

// function ::= visibility? symbol-name `(` parameters `)` results? (`attributes` dictionary)? region?
static ParseResult parseFunction(OpAsmParser &parser, OperationState &result, bool allowVariadic,
                                 function_interface_impl::FuncTypeBuilder buildType) {
  MLIRContext *context = parser.getContext();
  if (StringRef visibility;
      succeeded(parser.parseOptionalKeyword(&visibility, {"public", "private", "nested"})))
    result.addAttribute(SymbolTable::getVisibilityAttrName(), StringAttr::get(context, visibility));

  StringAttr name;
  SmallVector<OpAsmParser::Argument, 4> parameters;
  SmallVector<Type, 4> inputs, results;
  Dictionaries argAttrs, resAttrs;
  NamedAttrList attrs;
  bool isVariadic = false;
  auto parseItem = [&]() -> ParseResult {
    if (isVariadic)
      return parser.emitError(parser.getCurrentLocation(), "must have '...' as its last parameter");
    isVariadic = allowVariadic && succeeded(parser.parseOptionalEllipsis());
    return isVariadic ? ParseResult(success()) : parseParameter(parser, parameters);
  };
  if (parser.parseSymbolName(name, SymbolTable::getSymbolAttrName(), result.attributes) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseItem) ||
      parseFunctionResults(parser, results, resAttrs))
    return failure();
  SMLoc attrsLoc = parser.getCurrentLocation();
  if (parser.parseOptionalAttrDictWithKeyword(attrs))
    return failure();
  // An op that has no field for its visibility, such as llvm.func, gives it among the attributes.
  auto isField = [&](StringRef name) {
    return any_of(result.name.getAttributeNames(), [&](StringAttr each) { return each.getValue() == name; });
  };
  for (StringRef spelled :
       {SymbolTable::getSymbolAttrName(), SymbolTable::getVisibilityAttrName(), kFunctionType})
    if (attrs.get(spelled) && (result.attributes.get(spelled) || isField(spelled)))
      return parser.emitError(attrsLoc, "takes '")
             << spelled << "' from its signature, not from its attributes";

  for (const OpAsmParser::Argument &parameter : parameters) {
    inputs.push_back(parameter.type);
    argAttrs.push_back(parameter.attrs);
  }
  std::string reason;
  Type type = buildType(parser.getBuilder(), inputs, results,
                        function_interface_impl::VariadicFlag(isVariadic), reason);
  if (!type)
    return parser.emitError(parser.getNameLoc(), "has no function type for this signature")
           << (reason.empty() ? "" : ": ") << reason;
  result.addAttributes(attrs);
  result.addAttribute(kFunctionType, TypeAttr::get(type));
  result.addAttribute(kArgAttrs, packDictionaries(context, argAttrs));
  result.addAttribute(kResAttrs, packDictionaries(context, resAttrs));

  SMLoc bodyLoc = parser.getCurrentLocation();
  Region &body = *result.addRegion();
  OptionalParseResult hasBody = parser.parseOptionalRegion(body, parameters);
  if (hasBody.has_value() && succeeded(*hasBody) && body.empty())
    return parser.emitError(bodyLoc, "expected non-empty function body");
  return failure(hasBody.has_value() && *hasBody);
}

ParseResult FunctionOpInterface::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs, ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag,
                      std::string &) -> Type { return builder.getFunctionType(inputs, results); };
  return parseFunction(parser, result, /*allowVariadic=*/false, buildType);
}

ParseResult function_interface_impl::parseFunctionOp(OpAsmParser &parser, OperationState &result,
                                                     bool allowVariadic, StringAttr typeAttrName,
                                                     FuncTypeBuilder buildType, StringAttr argAttrsName,
                                                     StringAttr resAttrsName) {
  if (typeAttrName != kFunctionType || (argAttrsName && argAttrsName != kArgAttrs) ||
      (resAttrsName && resAttrsName != kResAttrs))
    reportFatalError("parseFunctionOp: the attributes must be named function_type, arg_attrs and res_attrs");
  return parseFunction(parser, result, allowVariadic, buildType);
}

void FunctionOpInterface::print(OpAsmPrinter &p) {
  function_interface_impl::printFunctionOp(p, *this, /*isVariadic=*/false, kFunctionType, {}, {});
}

void function_interface_impl::printFunctionOp(OpAsmPrinter &p, FunctionOpInterface op, bool isVariadic,
                                              StringRef, StringAttr, StringAttr) {
  if (auto visibility = op->getAttrOfType<StringAttr>(SymbolTable::getVisibilityAttrName()))
    p << ' ' << visibility.getValue();
  (p << ' ').printSymbolName(op.getName());

  auto printList = [&](ArrayRef<Type> types, ArrayAttr attrs, bool withNames, bool withEllipsis) {
    p << '(';
    for (unsigned i = 0; i < types.size(); ++i) {
      ArrayRef<NamedAttribute> entries =
          attrs ? getDictionaryAt(attrs, i).getValue() : ArrayRef<NamedAttribute>();
      p << (i ? ", " : "");
      withNames ? p.printRegionArgument(op.getArgument(i), entries)
                : (p << types[i]).printOptionalAttrDict(entries);
    }
    if (withEllipsis)
      p << (types.empty() ? "..." : ", ...");
    p << ')';
  };
  printList(op.getArgumentTypes(), op->getAttrOfType<ArrayAttr>(kArgAttrs), !op.isExternal(), isVariadic);
  auto resAttrs = op->getAttrOfType<ArrayAttr>(kResAttrs);
  if (resAttrs && !resAttrs.empty() && !(resAttrs.size() == 1 && getDictionaryAt(resAttrs, 0).empty())) {
    p << " -> ";
    printList(op.getResultTypes(), resAttrs, /*withNames=*/false, /*withEllipsis=*/false);
  } else {
    p.printOptionalArrowTypeList(op.getResultTypes());
  }

  p.printOptionalAttrDictWithKeyword(op->getAttrs(),
                                     {SymbolTable::getSymbolAttrName(), SymbolTable::getVisibilityAttrName(),
                                      kFunctionType, kArgAttrs, kResAttrs});
  if (!op.isExternal())
    (p << ' ').printRegion(op.getRegion(), /*printEntryBlockArgs=*/false);
}

static LogicalResult verifyDictionaries(Operation *op, StringRef name, size_t count, StringRef what) {
  Attribute attr = op->getAttr(name);
  if (!attr)
    return success();
  if (!isa<ArrayAttr>(attr) || cast<ArrayAttr>(attr).size() != count)
    return op->emitOpError() << "needs '" << name << "' to be an array with one entry for each of its "
                             << count << ' ' << what;
  for (Attribute element : cast<ArrayAttr>(attr)) {
    if (!isa<DictionaryAttr>(element))
      return op->emitOpError() << "needs dictionaries in '" << name << "', but has " << element;
    for (NamedAttribute entry : cast<DictionaryAttr>(element))
      if (!entry.getName().getValue().contains('.'))
        return op->emitOpError() << what << " may only have dialect attributes, not '"
                                 << entry.getName().getValue() << "'";
  }
  return success();
}

LogicalResult FunctionOpInterface::verifyTrait(Operation *op) {
  if (!isa<FunctionTypeAttr>(op->getAttr(kFunctionType)) || op->getNumRegions() != 1)
    return op->emitOpError("needs one region, and a function type in the attribute 'function_type'");
  FunctionOpInterface function(op);
  ArrayRef<Type> inputs = function.getArgumentTypes();
  if (failed(verifyDictionaries(op, kArgAttrs, inputs.size(), "arguments")) ||
      failed(verifyDictionaries(op, kResAttrs, function.getNumResults(), "results")))
    return failure();
  if (!function.isExternal() && function.front().getArgumentTypes() != TypeRange(inputs))
    return op->emitOpError() << "entry block must have the arguments of the signature, (" << TypeRange(inputs)
                             << "), but has (" << function.front().getArgumentTypes() << ")";
  return success();
}

} // namespace minir
