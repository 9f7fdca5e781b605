// A conversion with dynamic legality: the target has no f16 arithmetic, so such ops compute in f32.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Parser/Parser.h"
#include "minir/Transforms/DialectConversion.h"

using namespace minir;

/// Makes the same op on the converted type. The adaptor has the converted operands.
template <class OpT> struct Widen : OpConversionPattern<OpT> {
  using OpConversionPattern<OpT>::OpConversionPattern;

  LogicalResult matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<OpT>(op, adaptor.getLhs(), adaptor.getRhs());
    return success();
  }
};

/// Bridges a value between converted and unconverted code.
template <class CastOp> Value makeCast(OpBuilder &builder, Type type, ValueRange inputs, Location loc) {
  return builder.create<CastOp>(loc, type, inputs.front());
}

constexpr StringRef kProgram = R"(
  func.func @f(%a: f16, %b: f16, %c: f32) -> (f16, f32) {
    %product = arith.mulf %a, %b : f16
    %sum = arith.addf %product, %a : f16
    %legal = arith.addf %c, %c : f32
    return %sum, %legal : f16, f32
  })";

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  context.setChecks(MLIRContext::Checks::All);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  TypeConverter converter;
  converter.addConversion([&](Type type) { return type.isF16() ? Float32Type::get(&context) : type; });
  converter.addTargetMaterialization(makeCast<arith::ExtFOp>);
  converter.addSourceMaterialization(makeCast<arith::TruncFOp>);

  // Whether one of these ops is legal depends on the op at hand.
  ConversionTarget target(context);
  target.addLegalDialect<arith::ArithDialect>();
  target.addDynamicallyLegalOp<arith::AddFOp, arith::MulFOp>(
      [&](Operation *op) { return converter.isLegal(op); });

  RewritePatternSet patterns(&context);
  patterns.add<Widen<arith::AddFOp>, Widen<arith::MulFOp>>(converter, &context);
  if (failed(applyPartialConversion(*module, target, std::move(patterns))))
    return 1;
  module->print(outs());
}
