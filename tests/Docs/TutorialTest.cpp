// The program that docs/tutorial.md builds up.
#include "Catch.h"

#include <minir/Dialect/Arith/IR/Arith.h>
#include <minir/Testing.h>

using namespace minir;
using namespace minir::testing;

/// (a - b) * (a + b) becomes a * a - b * b.
struct ExpandSquares : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(arith::MulIOp op, PatternRewriter &rewriter) const override {
    auto difference = op.getLhs().getDefiningOp<arith::SubIOp>();
    auto sum = op.getRhs().getDefiningOp<arith::AddIOp>();
    if (!difference || !sum)
      return rewriter.notifyMatchFailure(op, "it is not a difference times a sum");
    Value a = difference.getLhs(), b = difference.getRhs();
    if (sum.getLhs() != a || sum.getRhs() != b)
      return rewriter.notifyMatchFailure(op, "the factors have different terms");

    Value aa = rewriter.create<arith::MulIOp>(op.getLoc(), a, a);
    Value bb = rewriter.create<arith::MulIOp>(op.getLoc(), b, b);
    rewriter.replaceOpWithNewOp<arith::SubIOp>(op, aa, bb);
    return success();
  }
};

constexpr auto kProduct = R"(
  func.func @f(%a: i32, %b: i32) -> i32 {
    %difference = arith.subi %a, %b : i32
    %sum = arith.addi %a, %b : i32
    %r = arith.muli %difference, %sum : i32
    return %r : i32
  })";

constexpr auto kSquares = R"(
  func.func @f(%a: i32, %b: i32) -> i32 {
    %aa = arith.muli %a, %a : i32
    %bb = arith.muli %b, %b : i32
    %r = arith.subi %aa, %bb : i32
    return %r : i32
  })";

TEST_CASE("a difference times a sum is expanded") { CHECK(rewrite<ExpandSquares>(kProduct) == ir(kSquares)); }

TEST_CASE("other products stay") { CHECK(rewrite<ExpandSquares>(kSquares) == ir(kSquares)); }

#include <minir/Interpreter/RewriteChecker.h>

TEST_CASE("the expansion computes the same") {
  RewriteChecker checker;
  CHECK(rewrite<ExpandSquares>(kProduct, GreedyRewriteConfig().addObserver(&checker)) == ir(kSquares));
}
