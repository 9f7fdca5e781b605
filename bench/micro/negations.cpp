// The shortest benchmark of a pattern: copy it to time your own.
#include "Harness.h"
using namespace bench;

/// (-a) * (-b) becomes a * b.
struct CancelSigns : OpRewritePattern<arith::MulFOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulFOp op, PatternRewriter &rewriter) const override {
    auto a = op.getLhs().getDefiningOp<arith::NegFOp>(), b = op.getRhs().getDefiningOp<arith::NegFOp>();
    if (!a || !b)
      return failure();
    rewriter.replaceOpWithNewOp<arith::MulFOp>(op, a.getOperand(), b.getOperand());
    return success();
  }
};

int main() {
  auto step = [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
    Value a = builder.create<arith::NegFOp>(loc, newer), b = builder.create<arith::NegFOp>(loc, older);
    return builder.create<arith::MulFOp>(loc, a, b);
  };
  measurePattern<CancelSigns, arith::MulFOp>("negations", step);
}
