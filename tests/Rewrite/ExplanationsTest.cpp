// Reasons and statistics for a user's own patterns.
#include "minir/Rewrite/Explanations.h"

#include "Rewrite/TestOps.h"
#include "minir/Rewrite/PatternStatistics.h"

namespace explanations_test {
using namespace test_ops;

const char *const kOps = R"("t.a"() {odd} : () -> ()
"t.a"() : () -> ()
"t.a"() {odd} : () -> ()
"t.a"() {mute} : () -> ()
"t.a"() {odd, doomed} : () -> ())";

LogicalResult renameEven(Operation *op, PatternRewriter &rewriter) {
  if (op->hasAttr("odd"))
    return rewriter.notifyMatchFailure(op, [&](Diagnostic &reason) {
      reason << "it is odd";
      reason.attachNote() << "see here";
    });
  return op->hasAttr("mute") ? failure() : renameTo("t.b")(op, rewriter);
}

void applyPatterns(ModuleOp module, const GreedyRewriteConfig &config = {}) {
  RewritePatternSet patterns(module.getContext());
  on("my::RenameEven", "t.a", renameEven)(patterns);
  on("EraseDoomed", "t.a", [](Operation *op, PatternRewriter &rewriter) {
    if (!op->hasAttr("doomed"))
      return rewriter.notifyMatchFailure(op, "not doomed");
    rewriter.eraseOp(op);
    return success();
  })(patterns);
  LogicalResult result = applyPatternsGreedily(module, std::move(patterns), config);
  REQUIRE(succeeded(result));
}

/// The remarks, without their source lines, and the summary.
std::string explain(StringRef pattern) {
  std::string text;
  raw_string_ostream os(text);
  transform(kOps, [&](ModuleOp module) {
    SourceDiagnosticHandler printer(module.getContext(), os);
    PatternExplainer explainer(module.getContext(), pattern);
    applyPatterns(module);
    Explanations explanations;
    explainer.explain(module, explanations);
    explanations.printSummary(os);
  });
  return text;
}

TEST_CASE("each op that is left gets the last reason of the pattern, once", "[explain]") {
  CHECK(explain("RenameEven") == R"(input:1:1: remark: my::RenameEven did not rewrite 't.a': it is odd
input:1:1: note: see here
input:3:1: remark: my::RenameEven did not rewrite 't.a': it is odd
input:3:1: note: see here
input:4:1: remark: my::RenameEven did not rewrite 't.a': the pattern gave no reason
3 missed rewrites, by reason:
  2  it is odd
  1  the pattern gave no reason
)");
}

TEST_CASE("a pattern that was never tried gets a list of those that were", "[explain]") {
  CHECK(explain("Typo") == R"(warning: no pattern called 'Typo' was tried
note: these were: my::RenameEven, EraseDoomed
0 missed rewrites
)");
}

TEST_CASE("statistics count attempts and successes by pattern", "[explain]") {
  PatternStatistics statistics;
  transform(kOps,
            [&](ModuleOp module) { applyPatterns(module, GreedyRewriteConfig().addObserver(&statistics)); });
  CHECK(statistics.lookup("my::RenameEven").attempts == 5 + 3);
  CHECK(statistics.lookup("my::RenameEven").successes == 1);
  CHECK(statistics.lookup("EraseDoomed").attempts == 4 + 3);
  CHECK(statistics.lookup("EraseDoomed").seconds > 0);
  std::string table;
  raw_string_ostream os(table);
  statistics.print(os);
  CHECK(contains(table, "           8          1 "));
}

} // namespace explanations_test
