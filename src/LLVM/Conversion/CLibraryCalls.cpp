// --convert-c-library-to-llvm: a declaration of `printf` or its like gets C's way of calling, as with
// --emit-c.
//
//   func.func private @printf(memref<4xi8>, f32) -> i32         llvm.func @printf(!llvm.ptr, ...) -> i32
//
// Left to --convert-func-to-llvm, it would be given the fields of a descriptor.
#include "Target/C/CLibrary.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/LLVM/Conversion.h"
#include "minir/Support/STLExtras.h"

namespace minir::LLVM {
namespace {

Value retype(Value value, Type type, OpBuilder &builder) {
  if (value.getType() == type)
    return value;
  return builder.create<UnrealizedConversionCastOp>(value.getLoc(), type, value).getResult(0);
}

/// A memref is the address of its first element. A number among the variable arguments is promoted, as in C.
Value passToC(Value value, bool isVariable, const LLVMTypeConverter &converter, OpBuilder &builder) {
  Location loc = value.getLoc();
  Type type = value.getType();
  value = retype(value, converter.convertType(type), builder);
  if (isa<MemRefType>(type))
    return builder.create<ExtractValueOp>(loc, value, ArrayRef<int64_t>{1});
  if (isVariable && type.isF32())
    return builder.create<FPExtOp>(loc, builder.getF64Type(), value);
  if (!isVariable || !type.isInteger() || type.getIntOrFloatBitWidth() >= 32)
    return value;
  if (type.isUnsignedInteger() || type.isInteger(1))
    return builder.create<ZExtOp>(loc, builder.getI32Type(), value);
  return builder.create<SExtOp>(loc, builder.getI32Type(), value);
}

void bindToC(func::FuncOp declared, const lowering::CLibraryFunction &known, ArrayRef<func::CallOp> calls) {
  MLIRContext *context = declared.getContext();
  LLVMTypeConverter converter(context);
  IRRewriter rewriter(context);
  auto convert = [&](Type type) {
    return isa<MemRefType>(type) ? LLVMPointerType::get(context) : converter.convertType(type);
  };
  Type result = declared.getNumResults() ? convert(declared.getResultTypes()[0]) : LLVMVoidType::get(context);
  size_t numFixed = known.getNumFixedParameters();
  auto type = LLVMFunctionType::get(
      result, map_to_vector(declared.getArgumentTypes().take_front(numFixed), convert), known.isVariadic());
  rewriter.setInsertionPoint(declared);
  auto function = rewriter.create<LLVMFuncOp>(declared.getLoc(), declared.getSymName(), type);
  for (func::CallOp call : calls) {
    rewriter.setInsertionPoint(call);
    SmallVector<Value> passed;
    for (Value argument : call.getArgOperands())
      passed.push_back(passToC(argument, passed.size() >= numFixed, converter, rewriter));
    Value returned = rewriter.create<CallOp>(call.getLoc(), function, passed).getResult();
    if (returned)
      rewriter.replaceAllUsesWith(call.getResult(0), retype(returned, call.getResultTypes()[0], rewriter));
    rewriter.eraseOp(call);
  }
  rewriter.eraseOp(declared);
}

struct CLibraryToLLVMPass : PassWrapper<CLibraryToLLVMPass, OperationPass<ModuleOp>> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "convert-c-library-to-llvm"; }
  StringRef getDescription() const override {
    return "Call printf, scanf and their like with pointers for memrefs";
  }
  void getDependentDialects(DialectRegistry &registry) const override { registry.insert<LLVMDialect>(); }

  void runOnOperation() override {
    for (func::FuncOp declared : to_vector(getOperation().getOps<func::FuncOp>())) {
      const lowering::CLibraryFunction *known = lowering::findInCLibrary(declared);
      if (!known || !known->parameters.contains('p') ||
          declared->hasAttr(LLVMDialect::getEmitCWrapperAttrName()))
        continue;
      SmallVector<func::CallOp> calls;
      getOperation().walk([&](func::CallOp call) {
        if (call.getCallee() == declared.getSymName() && call->getParentOfType<ModuleOp>() == getOperation())
          calls.push_back(call);
      });
      bindToC(declared, *known, calls);
    }
  }
};

} // namespace

std::unique_ptr<Pass> createConvertCLibraryToLLVMPass() { return std::make_unique<CLibraryToLLVMPass>(); }

} // namespace minir::LLVM
