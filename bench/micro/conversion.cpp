// Dialect conversion with a type converter, from i32 to i64: of everything, and of the products alone.
#include "Harness.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace bench;

namespace {

template <class OpT> struct Widen : OpConversionPattern<OpT> {
  using OpConversionPattern<OpT>::OpConversionPattern;
  LogicalResult matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<OpT>(op, adaptor.getLhs(), adaptor.getRhs());
    return success();
  }
};

template <class CastOp> Value buildCast(OpBuilder &builder, Type type, ValueRange inputs, Location loc) {
  return builder.create<CastOp>(loc, type, inputs[0]);
}

struct Widener : TypeConverter {
  Widener() {
    addConversion(
        [](Type type) { return type.isInteger(32) ? IntegerType::get(type.getContext(), 64) : type; });
    addSourceMaterialization(buildCast<arith::TruncIOp>);
    addTargetMaterialization(buildCast<arith::ExtSIOp>);
  }
};

LogicalResult widenAll(ModuleOp module) {
  MLIRContext *context = module.getContext();
  Widener converter;
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) { return converter.isLegal(op); });
  target.addDynamicallyLegalOp<func::FuncOp>(
      [&](func::FuncOp function) { return converter.isSignatureLegal(function.getFunctionType()); });
  RewritePatternSet patterns(context);
  patterns.add<Widen<arith::AddIOp>, Widen<arith::MulIOp>>(converter, context);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  return applyFullConversion(module, target, std::move(patterns));
}

LogicalResult widenProducts(ModuleOp module) {
  MLIRContext *context = module.getContext();
  Widener converter;
  ConversionTarget target(*context);
  target.addLegalDialect<arith::ArithDialect>();
  target.addDynamicallyLegalOp<arith::MulIOp>([&](Operation *op) { return converter.isLegal(op); });
  RewritePatternSet patterns(context);
  patterns.add<Widen<arith::MulIOp>>(converter, context);
  return applyPartialConversion(module, target, std::move(patterns));
}

const char *const kStep = R"(
  func.func @f(%a: i32, %b: i32) -> (i32, i32) {
    %0 = arith.muli %a, %a : i32
    %1 = arith.addi %0, %b : i32
    return %1, %0 : i32, i32
  })";

} // namespace

MINIR_BENCHMARKS(suite) {
  Context context;
  measure(suite, context, {"convert-all-types", kStep, {{"arith.muli", 1}, {"arith.trunci", 0}}, 2},
          widenAll);
  measure(suite, context, {"convert-with-casts", kStep, {{"arith.trunci", 1}, {"arith.extsi", 1}}},
          widenProducts);
}
