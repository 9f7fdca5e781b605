// The methods of Site, and the pattern that makes one.
#include "LLVM/Conversion/Site.h"

#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir::LLVM {
namespace {

struct ConvertAtSite final : ConversionPattern {
  ConvertAtSite(const LLVMTypeConverter &converter, StringRef name, ConvertOp convert)
      : ConversionPattern(converter, name, 1, &converter.getContext()), convert(std::move(convert)) {
    setDebugName("ConvertToLLVM");
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    if (!all_of(op->getResultTypes(), [&](Type type) { return typeConverter->convertType(type); }))
      return rewriter.notifyMatchFailure(op, "LLVM has no type for its result");
    return convert(Site(op, operands, *getTypeConverter<LLVMTypeConverter>(), rewriter));
  }

  ConvertOp convert;
};

void forEachField(Type descriptor, function_ref<void(ArrayRef<int64_t> position, Type)> visit) {
  for (auto [field, type] : enumerate(cast<LLVMStructType>(descriptor).getBody())) {
    auto array = dyn_cast<LLVMArrayType>(type);
    if (!array)
      visit({int64_t(field)}, type);
    for (uint64_t i = 0; array && i < array.getNumElements(); ++i)
      visit({int64_t(field), int64_t(i)}, array.getElementType());
  }
}

} // namespace

void addPattern(RewritePatternSet &patterns, const LLVMTypeConverter &converter, StringRef name,
                const ConvertOp &convert) {
  patterns.add<ConvertAtSite>(converter, name, convert);
}

LogicalResult Site::replaceBy(ValueRange results) const {
  rewriter.replaceOp(op, results);
  return success();
}

// Memory.

Value Site::advance(Value pointer, Type element, OpFoldResult count) const {
  if (isZeroInteger(count))
    return pointer;
  return create<GEPOp>(pointer.getType(), element, pointer, ArrayRef<GEPArg>{index(count)});
}

/// The address of element `count` of an array at address 0. That way no layout of a target is built in.
Value Site::getSizeInBytes(Type type, OpFoldResult count) const {
  return create<PtrToIntOp>(indexType, advance(create<ZeroOp>(getPointerType()), type, count));
}

Value Site::spill(Value value) const {
  Value address = create<AllocaOp>(getPointerType(), value.getType(), number(1));
  create<StoreOp>(value, address);
  return address;
}

// Descriptors.

SmallVector<Type> getFlatTypes(Type descriptor) {
  SmallVector<Type> types;
  forEachField(descriptor, [&](ArrayRef<int64_t>, Type type) { types.push_back(type); });
  return types;
}

Value Site::extract(Value aggregate, ArrayRef<int64_t> position) const {
  Value inserted = ExtractValueOp::findInserted(aggregate, position);
  return inserted ? inserted : create<ExtractValueOp>(aggregate, position);
}

Value Site::pack(Type type, ValueRange fields) const {
  Value aggregate = create<PoisonOp>(type);
  unsigned next = 0;
  forEachField(type, [&](ArrayRef<int64_t> position, Type) {
    aggregate = create<InsertValueOp>(aggregate, fields[next++], position);
  });
  return aggregate;
}

SmallVector<Value> Site::unpack(Value descriptor) const {
  SmallVector<Value> fields;
  forEachField(descriptor.getType(),
               [&](ArrayRef<int64_t> position, Type) { fields.push_back(extract(descriptor, position)); });
  return fields;
}

Value Site::makeDescriptor(MemRefType type, Value allocated, Value aligned,
                           const lowering::StridedLayout &layout) const {
  SmallVector<Value, 12> fields = {allocated, aligned, index(layout.offset)};
  for (OpFoldResult size : layout.sizes)
    fields.push_back(index(size));
  for (OpFoldResult stride : layout.strides)
    fields.push_back(index(stride));
  return pack(converter.convertType(type), fields);
}

lowering::StridedLayout Site::readLayout(MemRefType type, Value descriptor) const {
  lowering::StridedLayout layout = lowering::StridedLayout::of(type);
  if (!layout.offset)
    layout.offset = extract(descriptor, {kOffset});
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (!layout.sizes[dim])
      layout.sizes[dim] = extract(descriptor, {kSizes, dim});
    if (!layout.strides[dim])
      layout.strides[dim] = extract(descriptor, {kStrides, dim});
  }
  return layout;
}

// Symbols. A function goes to the start of the module, where the next search for it ends soon.

static Operation *getModuleOf(Operation *op) {
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (!table)
    reportFatalError("converting '" + op->getName().getStringRef().str() +
                     "' to LLVM needs a module around it");
  return table;
}

/// A symbol of that name with another type is left for the verifier to report, at the call.
Value Site::callHelper(StringRef name, Type result, ValueRange arguments,
                       function_ref<void(LLVMFuncOp)> buildBody) const {
  auto type = LLVMFunctionType::get(result ? result : LLVMVoidType::get(builder.getContext()),
                                    to_vector(arguments.getTypes()));
  Operation *module = getModuleOf(op), *symbol = SymbolTable::lookupSymbolIn(module, name);
  if (isa_and_present<func::FuncOp>(symbol)) {
    auto call = create<func::CallOp>(name, TypeRange(type.getResults()), arguments);
    return result ? call.getResult(0) : Value();
  }
  if (!symbol) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&module->getRegion(0).front());
    auto function = create<LLVMFuncOp>(name, type, buildBody ? Linkage::Internal : Linkage::External);
    if (buildBody) {
      builder.setInsertionPointToStart(function.addEntryBlock(builder));
      buildBody(function);
    }
  }
  return create<CallOp>(type, name, arguments).getResult();
}

Value Site::callLibrary(StringRef name, Type result, ValueRange arguments) const {
  return callHelper(name, result, arguments, nullptr);
}

Value Site::makeString(StringRef prefix, StringRef text) const {
  Operation *module = getModuleOf(op);
  std::string name = converter.makeSymbolName(module, prefix), bytes = text.str() + '\0';
  OpBuilder::InsertPoint here = builder.saveInsertionPoint();
  builder.setInsertionPointToEnd(&module->getRegion(0).front());
  auto global = create<GlobalOp>(LLVMArrayType::get(builder.getI8Type(), bytes.size()), /*isConstant=*/true,
                                 Linkage::Private, StringRef(name), builder.getStringAttr(bytes));
  builder.restoreInsertionPoint(here);
  return create<AddressOfOp>(global);
}

} // namespace minir::LLVM
