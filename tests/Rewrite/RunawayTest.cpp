// Patterns that would never end are stopped and named.
#include "Rewrite/TestOps.h"
#include "minir/Transforms/Passes.h"

namespace runaway_test {
using namespace test_ops;

const char *const kOneOp = "func.func @f() {\n  \"t.a\"() : () -> ()\n  return\n}";

/// Without checked mode, which these tests do not need and which makes 100,000 rewrites slow.
template <class... Populate>
Outcome runUnchecked(StringRef text, const GreedyRewriteConfig &config, Populate... populate) {
  return transform<FaultyDialect>(text, [&](ModuleOp module) {
    module.getContext()->setChecks(MLIRContext::Checks::Off);
    RewritePatternSet patterns(module.getContext());
    (populate(patterns), ...);
    return applyPatternsGreedily(module, std::move(patterns), config);
  });
}

TEST_CASE("patterns that undo each other are named, and no others", "[runaway]") {
  Outcome outcome = runUnchecked(kOneOp, {}, on("Innocent", "t.a", renameTo("t.b")),
                                 on("There", "t.b", renameTo("t.c")), on("Back", "t.c", renameTo("t.b")));
  INFO(outcome);
  CHECK(outcome.failedWith("input:2:3: error: rewriting does not converge"));
  CHECK(outcome.failedWith("'There' on 't.b'"));
  CHECK(outcome.failedWith("'Back' on 't.c'"));
  CHECK_FALSE(outcome.failedWith("Innocent"));
}

TEST_CASE("a loop that a rewrite cuts off is erased, not blamed", "[runaway]") {
  // Once the loop's two blocks are one, "t.step" uses its own result.
  const char *text = R"(func.func @f(%x: i32, %c: i1) {
    %false = arith.constant false
    cf.cond_br %false, ^head(%x : i32), ^exit
  ^latch:
    %next = "t.step"(%i) : (i32) -> i32
    cf.br ^head(%next : i32)
  ^head(%i: i32):
    cf.cond_br %c, ^latch, ^exit
  ^exit:
    return
  })";
  auto mergeSteps = [](Operation *op, PatternRewriter &rewriter) {
    Operation *inner = op->getOperand(0).getDefiningOp();
    if (inner)
      rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, inner->getOperand(0)); });
    return success(inner);
  };
  CHECK(runUnchecked(text, GreedyRewriteConfig().setUseTopDownTraversal(),
                     on("MergeSteps", "t.step", mergeSteps),
                     populateCanonicalizationPatterns) == ir("func.func @f(%x: i32, %c: i1) { return }"));
}

TEST_CASE("a pattern that grows the IR for ever is named", "[runaway]") {
  auto grow = [](Operation *op, PatternRewriter &rewriter) {
    rewriter.clone(*op);
    return success();
  };
  CHECK(runUnchecked(kOneOp, {}, on("Grow", "t.a", grow)).failedWith("'Grow' on 't.a' still applies"));
}

TEST_CASE("a pattern that nests for ever is stopped before the stack runs out", "[runaway]") {
  auto nest = [](Operation *op, PatternRewriter &rewriter) {
    Operation *shell = make(rewriter, op->getLoc(), "t.shell", {}, {}, 1);
    Block *body = rewriter.createBlock(&shell->getRegion(0));
    rewriter.moveOpBefore(op, body, body->end());
    return success();
  };
  CHECK(rewrite(kOneOp, on("Nest", "t.a", nest)).failedWith("'Nest' on 't.a' still applies"));
}

TEST_CASE("a fold that always succeeds is stopped, even under a limit on rewrites", "[runaway]") {
  const char *message = "'fold' on 'faulty.fold' still applies";
  CHECK(runUnchecked(badFold("endless"), {}).failedWith(message));
  CHECK(runUnchecked(badFold("endless"), GreedyRewriteConfig().setMaxNumRewrites(5)).failedWith(message));
}

TEST_CASE("a cycle that spans iterations is stopped when they have no limit", "[runaway]") {
  // The driver lifts the constant at the start of each iteration.
  auto sink = [](Operation *op, PatternRewriter &rewriter) {
    if (op->getPrevNode())
      return failure();
    rewriter.moveOpAfter(op, op->getNextNode());
    return success();
  };
  const char *text = R"(func.func @f() -> i32 {
    %one = arith.constant 1 : i32
    "t.a"() : () -> ()
    return %one : i32
  })";
  CHECK(runUnchecked(text, GreedyRewriteConfig().setMaxIterations(GreedyRewriteConfig::kNoLimit),
                     on("Sink", "arith.constant", sink))
            .failedWith("'Sink' on 'arith.constant' still applies"));
}

TEST_CASE("a limit on rewrites lets a long run go beyond the budget", "[runaway]") {
  int remaining = 110'000;
  auto countDown = [&](Operation *op, PatternRewriter &rewriter) {
    if (remaining == 0)
      return failure();
    --remaining;
    return renameTo("t.a")(op, rewriter);
  };
  CHECK(runUnchecked(kOneOp, GreedyRewriteConfig().setMaxNumRewrites(1'000'000),
                     on("Count", "t.a", countDown)) == ir(kOneOp));
  CHECK(remaining == 0);
}

} // namespace runaway_test
