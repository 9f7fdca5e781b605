// Rewrite rules as text, in MLIR's language PDLL, read at run time:
//
//   addRules(patterns, R"(
//     Pattern SubThenAdd {
//       let y: Value;
//       replace op<arith.addi>(op<arith.subi>(x: Value, y), y) with x;
//     })");
//
// Each rule becomes an ordinary pattern of its name. Natives.h lets rules call C++.
#pragma once

#include "minir/IR/PatternMatch.h"

#include <memory>

namespace minir {

class Pass;

/// After a mistake these report it to the context, at its line, and add nothing.
LogicalResult addRules(RewritePatternSet &patterns, StringRef text, StringRef sourceName = "rules");
LogicalResult addRulesFromFile(RewritePatternSet &patterns, StringRef path);

/// An argument for testing::rewrite and benchmark::rewrite: `rewrite(before, rules("Pattern ..."))`.
inline auto rules(StringRef text) {
  return [own = text.str()](RewritePatternSet &patterns) { (void)addRules(patterns, own); };
}
inline auto rulesFromFile(StringRef path) {
  return [own = path.str()](RewritePatternSet &patterns) { (void)addRulesFromFile(patterns, own); };
}

/// `--apply-rules=FILE`, which every tool made with MlirOptMain has.
std::unique_ptr<Pass> createApplyRulesPass(StringRef path = "");

} // namespace minir
