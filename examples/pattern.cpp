// A rewrite pattern under the greedy driver, with each rewrite checked by running the function.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/Matchers.h"
#include "minir/Interpreter/RewriteChecker.h"
#include "minir/Parser/Parser.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

using namespace minir;

/// x * 2^n -> x << n.
struct MulToShift : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::MulIOp op, PatternRewriter &rewriter) const override {
    APInt factor;
    if (!op.getType().isIntOrIndex() || !matchPattern(op.getRhs(), m_ConstantInt(&factor)))
      return rewriter.notifyMatchFailure(op, "the right operand is not a constant integer");
    if (!factor.isPowerOf2())
      return rewriter.notifyMatchFailure(op, "the factor is not a power of two");

    IntegerAttr amount = rewriter.getIntegerAttr(op.getType(), factor.logBase2());
    Value constant = rewriter.create<arith::ConstantOp>(op.getLoc(), amount);
    rewriter.replaceOpWithNewOp<arith::ShLIOp>(op, op.getLhs(), constant);
    return success();
  }
};

constexpr StringRef kProgram = R"(
  func.func @f(%x: i32) -> i32 {
    %c8 = arith.constant 8 : i32
    %c5 = arith.constant 5 : i32
    %a = arith.muli %c8, %x : i32
    %b = arith.muli %a, %c5 : i32
    return %b : i32
  })";

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  context.setChecks(MLIRContext::Checks::All);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  RewritePatternSet patterns(&context);
  patterns.add<MulToShift>(&context);
  RewriteChecker checker;
  auto config = GreedyRewriteConfig().addObserver(&checker);
  if (failed(applyPatternsGreedily(*module, std::move(patterns), config)))
    return 1;
  module->print(outs());
}
