// From the func dialect to the LLVM dialect, with MLIR's calling convention:
//
//   func.func @f(memref<?xf32>, index) -> (f32, i1)
//   llvm.func @f(ptr, ptr, i64, i64, i64, i64) -> struct<(f32, i1)>
//   llvm.func @_mlir_ciface_f(ptr, ptr, i64)                             with llvm.emit_c_interface
//
// A memref is passed as the fields of its descriptor, and several results as one struct. C has its own rules
// for structs, so the wrapper for it takes each descriptor by address, after an address for a struct result.
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "LLVM/Conversion/Site.h"

namespace minir::LLVM {
namespace {

bool isBare(Type type, const Site &site) {
  return site.converter.getOptions().useBarePtrCallConv && isa<BaseMemRefType>(type);
}

/// Whether a pointer to its elements is all that there is to know about a memref.
bool hasStaticLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return false;
  auto [strides, offset] = memref.getStridesAndOffset();
  return memref.hasStaticShape() && !ShapedType::isDynamic(offset) && none_of(strides, ShapedType::isDynamic);
}

/// The type in which a result is returned. Null if there is none.
Type getPassedType(Type type, const Site &site) {
  Type converted = site.converter.convertType(type);
  if (!converted || !isBare(type, site))
    return converted;
  return hasStaticLayout(type) ? getPartType(converted, kAligned) : Type();
}

/// The parameters that an argument of this type takes up.
SmallVector<Type> getParameterTypes(Type type, const Site &site) {
  Type passed = getPassedType(type, site);
  return isa<BaseMemRefType>(type) && !isBare(type, site) ? getFlatTypes(passed) : SmallVector<Type>{passed};
}

/// Null if a type does not convert.
LLVMFunctionType convertSignature(TypeRange inputs, TypeRange results, const Site &site,
                                  bool isVarArg = false) {
  auto converts = [&](Type type) { return getPassedType(type, site); };
  if (!all_of(inputs, converts) || !all_of(results, converts))
    return {};
  SmallVector<Type> parameters, returned = map_to_vector(results, converts);
  for (Type input : inputs)
    append_range(parameters, getParameterTypes(input, site));
  MLIRContext *context = site.builder.getContext();
  Type result = returned.empty() ? Type(LLVMVoidType::get(context)) : returned[0];
  return LLVMFunctionType::get(returned.size() > 1 ? LLVMStructType::getLiteral(context, returned) : result,
                               parameters, isVarArg);
}

Value describeBarePointer(Value pointer, Type type, const Site &site) {
  auto memref = cast<MemRefType>(type);
  return site.makeDescriptor(memref, pointer, pointer, lowering::StridedLayout::of(memref));
}

/// From the values of arguments of these `types` to what is passed.
SmallVector<Value> spreadArguments(TypeRange types, ValueRange values, const Site &site) {
  SmallVector<Value> passed;
  for (auto [type, value] : zip(types, values)) {
    if (isBare(type, site))
      passed.push_back(site.extract(value, {kAligned}));
    else if (isa<BaseMemRefType>(type))
      append_range(passed, site.unpack(value));
    else
      passed.push_back(value);
  }
  return passed;
}

/// The reverse.
SmallVector<Value> gatherArguments(TypeRange types, ValueRange passed, const Site &site) {
  SmallVector<Value> values;
  for (Type type : types) {
    size_t count = getParameterTypes(type, site).size();
    if (isBare(type, site))
      values.push_back(describeBarePointer(passed[0], type, site));
    else if (isa<BaseMemRefType>(type))
      values.push_back(site.pack(site.converter.convertType(type), passed.take_front(count)));
    else
      values.push_back(passed[0]);
    passed = passed.drop_front(count);
  }
  return values;
}

/// An unranked memref points to a descriptor on the stack, which a return would leave behind. So that travels
/// on the heap, from where the caller moves it to its own stack.
Value moveRankedDescriptor(Value unranked, bool toHeap, const Site &site) {
  Value rank = site.extract(unranked, {kRank}), old = site.extract(unranked, {kRankedDescriptor});
  Value numWords =
      site.index(site.add(site.multiply(rank, site.builder.getIndexAttr(2)), site.builder.getIndexAttr(3)));
  Value numBytes = site.getSizeInBytes(site.indexType, numWords);
  Value copy = toHeap ? site.callLibrary("malloc", site.getPointerType(), numBytes)
                      : Value(site.create<AllocaOp>(site.getPointerType(), site.indexType, numWords));
  site.create<MemcpyOp>(copy, old, numBytes);
  if (!toHeap)
    site.callLibrary("free", nullptr, old);
  return site.pack(unranked.getType(), {rank, copy});
}

// Functions.

/// Declares the function that C sees.
LLVMFuncOp declareForC(func::FuncOp op, LLVMFuncOp function, const Site &site) {
  Type result = function.getFunctionType().getReturnType();
  SmallVector<Type> parameters;
  if (isa<LLVMStructType>(result)) {
    parameters.push_back(site.getPointerType());
    result = LLVMVoidType::get(op.getContext());
  }
  for (Type type : op.getArgumentTypes())
    parameters.push_back(isa<BaseMemRefType>(type) ? site.getPointerType()
                                                   : site.converter.convertType(type));
  std::string name = "_mlir_ciface_" + op.getSymName().str();
  auto wrapper = site.create<LLVMFuncOp>(StringRef(name), LLVMFunctionType::get(result, parameters));
  wrapper->setDiscardableAttrs(function->getDiscardableAttrs());
  return wrapper;
}

/// C calls the wrapper, which calls the function.
void defineWrapper(func::FuncOp op, LLVMFuncOp function, LLVMFuncOp wrapper, const Site &site) {
  site.builder.setInsertionPointToStart(wrapper.addEntryBlock(site.builder));
  bool storesResult = wrapper.getNumArguments() > op.getNumArguments();
  SmallVector<Value> values;
  for (auto [type, argument] : zip(op.getArgumentTypes(), wrapper.getArguments().drop_front(storesResult)))
    values.push_back(isa<BaseMemRefType>(type)
                         ? site.create<LoadOp>(site.converter.convertType(type), Value(argument))
                         : Value(argument));
  auto call = site.create<CallOp>(function, spreadArguments(op.getArgumentTypes(), values, site));
  if (storesResult)
    site.create<StoreOp>(call.getResult(), Value(wrapper.getArgument(0)));
  site.create<ReturnOp>(storesResult ? Value() : call.getResult());
}

/// The function has no body, so it calls the wrapper, which C defines.
void callWrapper(func::FuncOp op, LLVMFuncOp function, LLVMFuncOp wrapper, const Site &site) {
  site.builder.setInsertionPointToStart(function.addEntryBlock(site.builder));
  Type result = function.getFunctionType().getReturnType();
  SmallVector<Value> passed;
  if (isa<LLVMStructType>(result))
    passed.push_back(site.create<AllocaOp>(site.getPointerType(), result, site.number(1)));
  SmallVector<Value> values = gatherArguments(op.getArgumentTypes(), function.getArguments(), site);
  for (auto [type, value] : zip(op.getArgumentTypes(), values))
    passed.push_back(isa<BaseMemRefType>(type) ? site.spill(value) : value);
  Value returned = site.create<CallOp>(wrapper, passed).getResult();
  site.create<ReturnOp>(isa<LLVMStructType>(result) ? site.create<LoadOp>(result, passed[0]) : returned);
}

/// The attributes of an argument stay with it if it remains one parameter.
void copyAttributes(func::FuncOp op, LLVMFuncOp function, const Site &site) {
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (!is_contained({StringRef("llvm.linkage"), StringRef("func.varargs")}, attribute.getName().getValue()))
      function->setAttr(attribute.getName(), attribute.getValue());
  if (op.getSymVisibilityAttr())
    function->setAttr(op.getSymVisibilityAttrName(), op.getSymVisibilityAttr());
  function.setNoInline(op.getNoInline());
  if (op.getNumResults() == 1)
    function.setResAttrsAttr(op.getResAttrsAttr());
  if (!op.getArgAttrsAttr())
    return;
  SmallVector<Attribute> dictionaries;
  for (auto [type, dictionary] : zip(op.getArgumentTypes(), op.getArgAttrsAttr())) {
    size_t count = getParameterTypes(type, site).size();
    dictionaries.append(count, count == 1 ? dictionary : site.builder.getDictionaryAttr({}));
  }
  function.setArgAttrsAttr(site.builder.getArrayAttr(dictionaries));
}

LogicalResult convertFunction(func::FuncOp op, const Site &site) {
  auto varargs = op->getAttrOfType<BoolAttr>("func.varargs");
  LLVMFunctionType type =
      convertSignature(op.getArgumentTypes(), op.getResultTypes(), site, varargs && varargs.getValue());
  if (!type)
    return site.refuse("a type of its signature cannot be passed in LLVM");
  bool hasWrapper =
      op->hasAttr(LLVMDialect::getEmitCWrapperAttrName()) && !site.converter.getOptions().useBarePtrCallConv;
  if (hasWrapper && type.isVarArg())
    return site.refuse("a function with variable arguments cannot have a wrapper");

  auto given = op->getAttrOfType<LinkageAttr>("llvm.linkage");
  Linkage linkage = given ? given.getValue() : Linkage::External;
  bool isExternal = op.isExternal();
  auto function =
      site.create<LLVMFuncOp>(op.getSymName(), type, hasWrapper && isExternal ? Linkage::Private : linkage);
  site.rewriter.modifyOpInPlace(function, [&] { copyAttributes(op, function, site); });
  if (hasWrapper)
    (isExternal ? callWrapper : defineWrapper)(op, function, declareForC(op, function, site), site);

  if (!isExternal) {
    Block *entry = function.addEntryBlock(site.builder), *oldEntry = &op.front();
    site.builder.setInsertionPointToStart(entry);
    SmallVector<Value> arguments = gatherArguments(op.getArgumentTypes(), entry->getArguments(), site);
    site.rewriter.inlineRegionBefore(op.getBody(), function.getBody(), function.getBody().end());
    site.rewriter.mergeBlocks(oldEntry, entry, arguments);
  }
  site.rewriter.eraseOp(op);
  return success();
}

// Calls and returns.

LogicalResult convertReturn(func::ReturnOp op, const Site &site) {
  auto function = dyn_cast<LLVMFuncOp>(op->getParentOp());
  if (!function)
    return site.refuse("its function has not been converted");
  SmallVector<Value> values(site.operands.begin(), site.operands.end());
  for (auto [type, value] : zip(op.getOperandTypes(), values)) {
    if (isBare(type, site))
      value = site.extract(value, {kAligned});
    else if (isa<UnrankedMemRefType>(type))
      value = moveRankedDescriptor(value, /*toHeap=*/true, site);
  }
  if (values.size() > 1) {
    Value all = site.create<PoisonOp>(function.getFunctionType().getReturnType());
    for (auto [number, value] : enumerate(values))
      all = site.create<InsertValueOp>(all, value, int64_t(number));
    values = {all};
  }
  site.create<ReturnOp>(ValueRange(values));
  return site.replaceBy({});
}

/// Without a `callee`, the first operand is the function.
LogicalResult replaceCall(FlatSymbolRefAttr callee, const Site &site) {
  Operation *op = site.op;
  LLVMFunctionType type =
      convertSignature(op->getOperands().drop_front(callee ? 0 : 1).getTypes(), op->getResultTypes(), site);
  if (!type)
    return site.refuse("a type of its callee cannot be passed in LLVM");
  SmallVector<Value> passed = spreadArguments(op->getOperandTypes(), site.operands, site);
  Value returned = site.create<CallOp>(type, callee, passed).getResult();

  SmallVector<Value> results;
  for (auto [number, resultType] : enumerate(op->getResultTypes())) {
    Value result = op->getNumResults() > 1 ? site.extract(returned, {int64_t(number)}) : returned;
    if (isBare(resultType, site))
      result = describeBarePointer(result, resultType, site);
    else if (isa<UnrankedMemRefType>(resultType))
      result = moveRankedDescriptor(result, /*toHeap=*/false, site);
    results.push_back(result);
  }
  return site.replaceBy(results);
}

LogicalResult convertCall(func::CallOp op, const Site &site) { return replaceCall(op.getCalleeAttr(), site); }
LogicalResult convertIndirectCall(func::CallIndirectOp, const Site &site) { return replaceCall({}, site); }

LogicalResult convertFunctionReference(func::ConstantOp op, const Site &site) {
  return site.replaceBy(site.create<AddressOfOp>(site.getPointerType(), op.getValueAttr())->getResults());
}

} // namespace
} // namespace minir::LLVM

void minir::populateFuncToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                 RewritePatternSet &patterns) {
  using namespace LLVM;
  addPatterns<convertFunction, convertReturn, convertCall, convertIndirectCall, convertFunctionReference>(
      patterns, converter);
}
