// The testing header itself.
#include "minir/Testing.h"

#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"

#include <sstream>

namespace testing_test {
using namespace minir;
using namespace minir::testing;

const char *const kDoubling = R"(func.func @f(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  return %twice : i32
})";
const char *const kSquaring = "func.func @f(%a: i32) -> i32 { %b = arith.muli %a, %a : i32 return %b : i32 }";

LogicalResult addToMul(arith::AddIOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::MulIOp>(op, op.getLhs(), op.getRhs());
  return success();
}

struct AddToMul : OpRewritePattern<arith::AddIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::AddIOp op, PatternRewriter &rewriter) const override {
    return addToMul(op, rewriter);
  }
};

struct NothingOp : Op<NothingOp, "own.nothing", Pure> {
  using Op::Op;
  static constexpr auto syntax = "attr-dict";
};

struct SevenOp : Op<SevenOp, "own.seven"> {
  using Op::Op;
  MINIR_FIELDS((Result, Result, Type));
  OpFoldResult fold(FoldAdaptor) { return IntegerAttr::get(getType(), 7); }
};

struct OwnDialect : Dialect {
  static StringRef getDialectNamespace() { return "own"; }
  OwnDialect(MLIRContext *context) : Dialect("own", context, TypeID::get<OwnDialect>()) {
    addOperations<NothingOp, SevenOp>();
  }
};

std::string show(const Outcome &outcome) {
  std::ostringstream os;
  os << outcome;
  return os.str();
}

TEST_CASE("rewrite takes classes, functions and pipelines", "[testing]") {
  CHECK(rewrite<AddToMul>(kDoubling) == ir(kSquaring));
  CHECK(rewrite(kDoubling, addToMul) == ir(kSquaring));
  CHECK(rewrite(kDoubling, [](RewritePatternSet &set) { set.add(addToMul); }) == ir(kSquaring));
  CHECK(rewrite(kDoubling, "cse,func.func(canonicalize)") == ir(kDoubling));
  CHECK(rewrite(kDoubling) != ir(kSquaring));
  CHECK(transform(kDoubling, [](ModuleOp module) { module.getBody()->front().erase(); }) == ir(""));
}

TEST_CASE("an outcome says what fired", "[testing]") {
  Outcome outcome = rewrite<AddToMul>(kDoubling);
  CHECK((outcome.numRewrites == 1 && outcome.numFolds == 0));
  CHECK(outcome.timesFired("AddToMul") == 1);
  CHECK(outcome.timesFired("ToMul") == 0);
  CHECK(rewrite<AddToMul>(kSquaring).numRewrites == 0);
}

TEST_CASE("a fold cannot pass a test for a pattern", "[testing]") {
  const char *addsZero = R"(func.func @f(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %sum = arith.addi %x, %zero : i32
    return %sum : i32
  })";
  const char *identity = "func.func @f(%x: i32) -> i32 { return %x : i32 }";
  using Function = LogicalResult (*)(arith::AddIOp, PatternRewriter &);
  Function idle = [](arith::AddIOp, PatternRewriter &) { return failure(); };
  Function dropZero = [](arith::AddIOp op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, op.getLhs());
    return success();
  };
  Outcome unearned = rewrite(addsZero, idle);
  CHECK(unearned != ir(identity));
  CHECK(contains(show(unearned), "none of the patterns applied"));
  CHECK(unearned == rewrite(addsZero));
  CHECK(rewrite(addsZero) == ir(identity));
  CHECK(rewrite(addsZero, dropZero) == ir(identity));
  CHECK(rewrite<AddToMul>(addsZero) != ir(identity)); // It is wrong, and gets its turn before the fold.
}

TEST_CASE("a fold that is dropped for want of materializeConstant says so", "[testing]") {
  Outcome outcome = rewrite<OwnDialect>(R"(%0 = "own.seven"() : () -> i32)");
  CHECK(contains(outcome.diagnostics,
                 "1:6: warning: the fold of 'own.seven' gave a constant, which is dropped"));
}

TEST_CASE("a dialect among the classes is loaded", "[testing]") {
  CHECK(rewrite<OwnDialect, AddToMul>("own.nothing") == ir<OwnDialect>(""));
  CHECK_FALSE(ir("own.nothing").succeeded);
}

TEST_CASE("outcomes that differ print as a diff", "[testing]") {
  Outcome actual = ir(kDoubling), expected = ir(kSquaring);
  CHECK_FALSE(actual == expected);
  CHECK(show(actual) == R"(  module {
    func.func @f(%arg0: i32) -> i32 {
-     %0 = arith.muli %arg0, %arg0 : i32
+     %0 = arith.addi %arg0, %arg0 : i32
      return %0 : i32
    }
  }
)");
}

TEST_CASE("a failed run equals nothing, and prints its diagnostics", "[testing]") {
  Outcome bad = ir("func.func @f() { return %x : i32 }");
  CHECK_FALSE(bad == bad);
  CHECK(contains(show(bad), "input:1:25: error"));
  CHECK(rewrite(kDoubling, "no-such-pass").failedWith("no-such-pass"));
  CHECK(rewrite(kDoubling, addToMul, GreedyRewriteConfig().setMaxIterations(1)).failedWith("last iteration"));
}

} // namespace testing_test
