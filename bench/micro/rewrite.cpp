// The greedy driver with a user's pattern. To time a pattern of your own, copy this file.
#include "Harness.h"

using namespace bench;

/// a + (-b) becomes a - b.
struct AddOfNegation : OpRewritePattern<arith::AddFOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::AddFOp add, PatternRewriter &rewriter) const override {
    auto negation = add.getRhs().getDefiningOp<arith::NegFOp>();
    if (!negation)
      return rewriter.notifyMatchFailure(add, "the right operand is not a negation");
    rewriter.replaceOpWithNewOp<arith::SubFOp>(add, add.getLhs(), negation.getOperand());
    return success();
  }
};

int main() {
  auto step = [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
    return builder.create<arith::AddFOp>(loc, newer, builder.create<arith::NegFOp>(loc, older));
  };
  measurePattern<AddOfNegation, arith::SubFOp>("rewrite", step);
}
