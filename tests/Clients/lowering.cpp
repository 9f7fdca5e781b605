// A lowering with a type converter: arithmetic on tensors becomes loops over buffers.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;

namespace {

class BufferTypeConverter : public TypeConverter {
public:
  BufferTypeConverter() {
    addConversion([](Type type) { return type; });
    addConversion([](RankedTensorType type) -> Type {
      return MemRefType::get(type.getShape(), type.getElementType());
    });
  }
};

template <typename BinaryOp> struct BinaryOpLowering : public ConversionPattern {
  BinaryOpLowering(const TypeConverter &converter, MLIRContext *ctx)
      : ConversionPattern(converter, BinaryOp::getOperationName(), 1, ctx) {}

  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const final {
    Location loc = op->getLoc();
    auto type = getTypeConverter()->template convertType<MemRefType>(*op->result_type_begin());
    auto alloc = rewriter.create<memref::AllocOp>(loc, type);
    alloc->moveBefore(&alloc->getBlock()->front());

    SmallVector<Value, 4> lower, upper, steps;
    for (auto i : llvm::seq<int64_t>(0, type.getRank())) {
      lower.push_back(rewriter.create<arith::ConstantIndexOp>(loc, 0));
      upper.push_back(rewriter.create<arith::ConstantIndexOp>(loc, type.getDimSize(i)));
      steps.push_back(rewriter.create<arith::ConstantIndexOp>(loc, 1));
    }
    scf::buildLoopNest(rewriter, loc, lower, upper, steps, [&](OpBuilder &b, Location loc, ValueRange ivs) {
      typename BinaryOp::Adaptor adaptor(operands);
      auto lhs = b.create<memref::LoadOp>(loc, adaptor.getLhs(), ivs);
      auto rhs = b.create<memref::LoadOp>(loc, adaptor.getRhs(), ivs);
      b.create<memref::StoreOp>(loc, b.create<BinaryOp>(loc, lhs, rhs), alloc, ivs);
    });
    rewriter.replaceOp(op, alloc);
    return success();
  }
};

struct ExtractOpLowering : public OpConversionPattern<tensor::ExtractOp> {
  using OpConversionPattern<tensor::ExtractOp>::OpConversionPattern;

  LogicalResult matchAndRewrite(tensor::ExtractOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const final {
    rewriter.replaceOpWithNewOp<memref::LoadOp>(op, adaptor.getTensor(), adaptor.getIndices());
    return success();
  }
};

struct LowerToLoopsPass : public PassWrapper<LowerToLoopsPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerToLoopsPass)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<memref::MemRefDialect, scf::SCFDialect>();
  }

  void runOnOperation() final {
    BufferTypeConverter converter;
    ConversionTarget target(getContext());
    target.addLegalDialect<BuiltinDialect, memref::MemRefDialect, scf::SCFDialect>();
    target.addIllegalDialect<tensor::TensorDialect>();
    target.addDynamicallyLegalDialect<arith::ArithDialect, func::FuncDialect>([](Operation *op) {
      return llvm::none_of(llvm::concat<Value>(op->getOperands(), op->getResults()),
                           [](Value value) { return llvm::isa<TensorType>(value.getType()); });
    });
    target.addDynamicallyLegalOp<func::FuncOp>(
        [&](func::FuncOp op) { return converter.isSignatureLegal(op.getFunctionType()); });

    RewritePatternSet patterns(&getContext());
    patterns.add<BinaryOpLowering<arith::AddFOp>, BinaryOpLowering<arith::MulFOp>, ExtractOpLowering>(
        converter, &getContext());
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, converter);
    populateCallOpTypeConversionPattern(patterns, converter);
    populateReturnOpTypeConversionPattern(patterns, converter);
    if (failed(applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

/// `fma(a, b)` is a * b + a, and `corner(a)` is the first element of fma(a, a).
ModuleOp buildModule(OpBuilder &builder) {
  Location loc = builder.getUnknownLoc();
  ModuleOp module = ModuleOp::create(loc);
  RankedTensorType row = RankedTensorType::get({3}, builder.getF64Type());
  RankedTensorType matrix = RankedTensorType::Builder(row).insertDim(2, 0);

  builder.setInsertionPointToEnd(module.getBody());
  auto fma = builder.create<func::FuncOp>(loc, "fma", builder.getFunctionType({matrix, matrix}, matrix));
  fma.setPrivate();
  {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(fma.addEntryBlock());
    Value product = builder.create<arith::MulFOp>(loc, fma.getArgument(0), fma.getArgument(1));
    builder.create<func::ReturnOp>(
        loc, ValueRange{builder.create<arith::AddFOp>(loc, product, fma.getArgument(0))});
  }
  auto corner =
      builder.create<func::FuncOp>(loc, "corner", builder.getFunctionType(matrix, row.getElementType()));
  Block *entry = builder.createBlock(&corner.getBody(), {}, corner.getArgumentTypes(), {loc});
  auto call = builder.create<func::CallOp>(loc, fma, SmallVector<Value>(2, entry->getArgument(0)));
  Value zero = builder.create<arith::ConstantIndexOp>(loc, 0);
  auto element = builder.create<tensor::ExtractOp>(loc, call.getResult(0), ValueRange{zero, zero});
  builder.create<func::ReturnOp>(loc, element->getResults());
  return module;
}

} // namespace

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect, tensor::TensorDialect>();
  OpBuilder builder(&context);
  OwningOpRef<ModuleOp> module = buildModule(builder);
  if (failed(module->verify()))
    return 1;
  module->print(llvm::outs());

  PassManager pm(&context);
  pm.addPass(std::make_unique<LowerToLoopsPass>());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createCSEPass());
  if (failed(pm.run(*module)))
    return 1;
  module->print(llvm::outs());
}
