// Strength reduction as a pass: multiplications, divisions and powers by constants become cheaper ops.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "strength-reduction"

namespace mlir::tutorial {
namespace {

/// x * c becomes a shift if c is a power of two, and otherwise x * (c - 1) + x, for small odd c.
struct ReduceProduct : public OpRewritePattern<arith::MulIOp> {
  ReduceProduct(MLIRContext *context, unsigned limit)
      : OpRewritePattern(context, /*benefit=*/2), limit(limit) {}

  LogicalResult matchAndRewrite(arith::MulIOp op, PatternRewriter &rewriter) const override {
    auto constant = op.getRhs().getDefiningOp<arith::ConstantIntOp>();
    if (!constant || constant.value() < 2)
      return rewriter.notifyMatchFailure(op, "no constant factor");
    int64_t factor = constant.value();
    LLVM_DEBUG(llvm::dbgs() << "reducing " << op << "\n");

    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    if (llvm::isPowerOf2_64(factor)) {
      Value amount = b.create<arith::ConstantIntOp>(op.getType(), llvm::Log2_64(factor));
      rewriter.replaceOpWithNewOp<arith::ShLIOp>(op, op.getLhs(), amount);
      return success();
    }
    if (factor % 2 == 0 || factor > limit)
      return rewriter.notifyMatchFailure(op, [&](Diagnostic &diag) { diag << factor << " is too costly"; });
    auto less = b.create<arith::ConstantOp>(b.getIntegerAttr(op.getType(), factor - 1));
    auto product = b.create<arith::MulIOp>(op.getLhs(), less);
    rewriter.replaceOp(op, b.create<arith::AddIOp>(product, op.getLhs()));
    return success();
  }

  unsigned limit;
};

struct ReduceRemainder : public OpRewritePattern<arith::RemUIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::RemUIOp op, PatternRewriter &rewriter) const override {
    llvm::APInt divisor;
    if (!matchPattern(op.getOperand(1), m_ConstantInt(&divisor)) || !divisor.isPowerOf2())
      return failure();
    auto mask = arith::ConstantOp::create(rewriter, op.getLoc(), IntegerAttr::get(op.getType(), divisor - 1));
    rewriter.replaceOpWithNewOp<arith::AndIOp>(op, op.getOperand(0), mask.getResult());
    return success();
  }
};

/// x / c becomes x * (1 / c) where that is exact.
LogicalResult reduceQuotient(arith::DivFOp op, PatternRewriter &rewriter) {
  FloatAttr divisor;
  if (!matchPattern(op.getRhs(), m_Constant(&divisor)))
    return failure();
  APFloat inverse = divisor.getValue();
  if (!divisor.getValue().getExactInverse(&inverse))
    return failure();
  Value factor = rewriter.create<arith::ConstantFloatOp>(op.getLoc(), cast<FloatType>(op.getType()), inverse);
  rewriter.replaceOpWithNewOp<arith::MulFOp>(op, op.getLhs(), factor, op.getFastmathAttr());
  return success();
}

LogicalResult reduceSquare(math::PowFOp op, PatternRewriter &rewriter) {
  APFloat exponent(0.0);
  if (!matchPattern(op.getRhs(), m_ConstantFloat(&exponent)) || !exponent.isExactlyValue(2.0))
    return failure();
  rewriter.replaceOpWithNewOp<arith::MulFOp>(op, ValueRange({op.getLhs(), op.getLhs()}));
  return success();
}

struct StrengthReductionPass : public PassWrapper<StrengthReductionPass, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StrengthReductionPass)

  StrengthReductionPass() = default;
  StrengthReductionPass(const StrengthReductionPass &other) : PassWrapper(other) {}

  StringRef getArgument() const final { return "reduce-strength"; }
  StringRef getDescription() const final { return "Replace arithmetic by cheaper arithmetic"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    RewritePatternSet once(&getContext());
    once.add(reduceQuotient);
    once.add(reduceSquare);
    walkAndApplyPatterns(getOperation(), std::move(once));

    RewritePatternSet patterns(&getContext());
    patterns.add<ReduceProduct>(&getContext(), limit.getValue());
    patterns.add<ReduceRemainder>(patterns.getContext());
    if (failed(applyPatternsGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }

  Option<unsigned> limit{*this, "limit", llvm::cl::desc("The largest odd factor"), llvm::cl::init(3)};
};

} // namespace
} // namespace mlir::tutorial

static const char *source = R"mlir(
func.func @integers(%x: i32) -> (i32, i32, i32, i32) {
  %c8 = arith.constant 8 : i32
  %c9 = arith.constant 9 : i32
  %c11 = arith.constant 11 : i32
  %a = arith.muli %c8, %x : i32
  %b = arith.muli %x, %c9 : i32
  %c = arith.muli %x, %c11 : i32
  %d = arith.remui %b, %c8 : i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}
func.func @floats(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %a = math.powf %x, %two : f32
  %b = arith.divf %a, %two fastmath<nnan> : f32
  %c = arith.divf %b, %three : f32
  return %c : f32
}
)mlir";

int main() {
  mlir::DialectRegistry registry;
  registry.insert<mlir::arith::ArithDialect, mlir::func::FuncDialect, mlir::math::MathDialect>();
  mlir::MLIRContext context(registry);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(source, mlir::ParserConfig(&context));
  if (!module)
    return EXIT_FAILURE;

  mlir::registerPassManagerCLOptions();
  mlir::PassRegistration<mlir::tutorial::StrengthReductionPass>();
  mlir::PassManager pm(module.get()->getName());
  if (mlir::failed(mlir::applyPassManagerCLOptions(pm)) ||
      mlir::failed(mlir::parsePassPipeline("func.func(reduce-strength{limit=9})", pm)))
    return EXIT_FAILURE;
  pm.addPass(mlir::createCSEPass());
  if (mlir::failed(pm.run(module.get())))
    return EXIT_FAILURE;
  llvm::outs() << *module << "\n";
}
