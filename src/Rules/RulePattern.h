// A rule as a pattern that a driver can run.
#pragma once

#include "Rewrite/PatternIndex.h"
#include "Rules/Program.h"

namespace minir::pdll {

class RulePattern final : public detail::IndexedPattern {
public:
  /// `root` is the name of an op, or a MatchAnyOpTypeTag.
  template <class Root>
  RulePattern(Root root, ArrayRef<StringRef> generatedNames, Rule ownRule, Program ownProgram)
      : IndexedPattern(root, ownRule.benefit, ownRule.loc->getContext(), generatedNames),
        rule(std::move(ownRule)), program(std::move(ownProgram)) {
    setDebugName(rule.name);
    setHasBoundedRewriteRecursion(rule.hasBoundedRecursion);
  }
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override;
  std::unique_ptr<detail::PatternIndex> makeIndex(ArrayRef<const RewritePattern *> patterns) const override;

  const Rule rule;
  const Program program;

private:
  /// A rule whose rewrite has gone wrong has said so, and is not tried again.
  mutable bool isBroken = false;
};

/// Says why step `number` has found nothing, given what the earlier ones have.
void explainRefusal(const RulePattern &pattern, unsigned number, const Item *registers, Diagnostic &reason);

} // namespace minir::pdll
