// From affine loops to the LLVM dialect. First toy.print becomes loops around `printf`. Then minir's patterns
// convert everything at once: an affine loop becomes one of scf, that becomes branches, and those LLVM's.
#include "minir/Conversion/AffineToStandard/AffineToStandard.h"
#include "minir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/LLVM/Conversion.h"
#include "toy/Compiler.h"
#include "toy/Dialect.h"

namespace toy {
namespace {

/// What a module needs for printing.
struct Printing {
  LLVM::LLVMFuncOp printf;
  LLVM::GlobalOp numberFormat, newline;
};

/// The names have a dot, so no function of a Toy program has them.
Printing declarePrinting(ModuleOp module) {
  OpBuilder builder = OpBuilder::atBlockBegin(module.getBody());
  auto addString = [&](StringRef name, std::string text) {
    text += '\0';
    return builder.create<LLVM::GlobalOp>(
        module.getLoc(), LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
        /*isConstant=*/true, LLVM::Linkage::Internal, name, builder.getStringAttr(text));
  };
  Type pointer = LLVM::LLVMPointerType::get(module.getContext());
  auto type = LLVM::LLVMFunctionType::get(builder.getI32Type(), pointer, /*isVarArg=*/true);
  return {builder.create<LLVM::LLVMFuncOp>(module.getLoc(), "printf", type), addString("toy.number", "%f "),
          addString("toy.newline", "\n")};
}

void printNewline(Printing printing, OpBuilder &builder, Location loc) {
  builder.create<LLVM::CallOp>(loc, printing.printf,
                               Value(builder.create<LLVM::AddressOfOp>(loc, printing.newline)));
}

/// Prints the elements that have these first subscripts, with a new line after each row.
void printElements(Value buffer, SmallVector<Value> subscripts, Printing printing, OpBuilder &builder,
                   Location loc) {
  ArrayRef<int64_t> shape = cast<MemRefType>(buffer.getType()).getShape();
  if (subscripts.size() == shape.size()) {
    Value format = builder.create<LLVM::AddressOfOp>(loc, printing.numberFormat);
    Value element = builder.create<memref::LoadOp>(loc, buffer, subscripts);
    builder.create<LLVM::CallOp>(loc, printing.printf, ValueRange{format, element});
    return;
  }
  Value zero = builder.create<arith::ConstantIndexOp>(loc, 0),
        one = builder.create<arith::ConstantIndexOp>(loc, 1);
  Value size = builder.create<arith::ConstantIndexOp>(loc, shape[subscripts.size()]);
  auto loop = builder.create<scf::ForOp>(loc, zero, size, one);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  subscripts.push_back(loop.getInductionVar());
  printElements(buffer, subscripts, printing, builder, loc);
  if (subscripts.size() < shape.size())
    printNewline(printing, builder, loc);
}

void lowerPrint(PrintOp op, Printing printing) {
  OpBuilder builder(op);
  printElements(op.getInput(), {}, printing, builder, op.getLoc());
  if (cast<MemRefType>(op.getInput().getType()).getRank() < 2)
    printNewline(printing, builder, op.getLoc());
  op.erase();
}

struct LowerToLLVM : PassWrapper<LowerToLLVM, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "toy-to-llvm"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect, scf::SCFDialect, cf::ControlFlowDialect>();
  }

  void runOnOperation() override {
    Printing printing = declarePrinting(getOperation());
    getOperation().walk([&](PrintOp op) { lowerPrint(op, printing); });

    LLVMConversionTarget target(getContext());
    target.addLegalOp<ModuleOp>();
    LLVMTypeConverter converter(&getContext());
    RewritePatternSet patterns(&getContext());
    populateAffineToStdConversionPatterns(patterns);
    populateSCFToControlFlowConversionPatterns(patterns);
    arith::populateArithToLLVMConversionPatterns(converter, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
    populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
    populateFuncToLLVMConversionPatterns(converter, patterns);
    if (failed(applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createLowerToLLVMPass() { return std::make_unique<LowerToLLVM>(); }

} // namespace toy
