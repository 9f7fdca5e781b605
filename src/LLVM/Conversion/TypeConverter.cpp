// Which type of LLVM each of MLIR's becomes.
#include "Lowering/At.h"
#include "minir/LLVM/Conversion.h"

namespace minir {

LLVMTypeConverter::LLVMTypeConverter(MLIRContext *context, const LowerToLLVMOptions &options)
    : context(context), options(options) {
  using namespace LLVM;
  context->loadDialect<LLVMDialect>();
  auto ifCompatible = [](Type type) { return isCompatibleType(type) ? std::optional(type) : std::nullopt; };
  addConversion(ifCompatible);
  addConversion([this](IndexType) { return getIndexType(); });
  addConversion([=](IntegerType type) { return ifCompatible(IntegerType::get(context, type.getWidth())); });
  addConversion(
      [=](FloatType type) { return type.getWidth() < 16 ? IntegerType::get(context, 8) : Type(type); });
  addConversion([=](FunctionType) { return LLVMPointerType::get(context); });
  addConversion([this, context](ComplexType type) -> Type {
    Type part = convertType(type.getElementType());
    return part ? LLVMStructType::getLiteral(context, {part, part}) : Type();
  });
  addConversion([this](VectorType type) -> Type {
    Type element = convertType(type.getElementType());
    bool fits = element && type.getRank() <= 1 && !type.isScalable();
    return fits ? VectorType::get({type.getNumElements()}, element) : Type();
  });
  addConversion([this](MemRefType type) { return convertMemRef(type); });
  addConversion([this, context](UnrankedMemRefType type) -> Type {
    if (!convertMemRef(
            MemRefType::get({}, type.getElementType(), MemRefLayoutAttrInterface(), type.getMemorySpace())))
      return {};
    return LLVMStructType::getLiteral(context, {getIndexType(), LLVMPointerType::get(context)});
  });

  auto bridge = [](OpBuilder &builder, Type type, ValueRange inputs, Location loc) -> Value {
    return builder.create<UnrealizedConversionCastOp>(loc, type, inputs).getResult(0);
  };
  addSourceMaterialization(bridge);
  addTargetMaterialization(bridge);
}

/// A memory space is an address space of LLVM, so it must be a number.
Type LLVMTypeConverter::convertMemRef(MemRefType type) const {
  auto space = dyn_cast_or_null<IntegerAttr>(type.getMemorySpace());
  if (!lowering::hasStrides(type) || !convertType(type.getElementType()) || (type.getMemorySpace() && !space))
    return {};
  Type pointer = LLVM::LLVMPointerType::get(context, space ? space.getInt() : 0);
  SmallVector<Type, 5> fields = {pointer, pointer, getIndexType()};
  if (type.getRank() > 0)
    fields.append(2, LLVM::LLVMArrayType::get(getIndexType(), type.getRank()));
  return LLVM::LLVMStructType::getLiteral(context, fields);
}

std::string LLVMTypeConverter::makeSymbolName(Operation *table, StringRef prefix) const {
  if (namedTable != table) {
    namedTable = table;
    for (Operation &op : table->getRegion(0).front())
      if (Attribute name = op.getAttr(SymbolTable::getSymbolAttrName()))
        takenNames.insert(name);
  }
  std::string name = prefix.str();
  while (!takenNames.insert(StringAttr::get(context, name)).second)
    name = prefix.str() + "_" + std::to_string(numNamesMade++);
  return name;
}

} // namespace minir
