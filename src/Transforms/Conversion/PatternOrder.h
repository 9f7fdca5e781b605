// The order in which a conversion tries the patterns for one kind of op.
#pragma once

#include "minir/Support/Arena.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::detail {

/// Fewest further conversions first, judged by the ops that a pattern says it makes; then higher benefit;
/// then patterns for particular ops; then later addition.
class PatternOrder {
public:
  PatternOrder(const FrozenRewritePatternSet &patterns, const ConversionTarget &target)
      : patterns(patterns), target(target) {}

  ArrayRef<const RewritePattern *> getCandidates(OperationName name) {
    auto known = plans.find(name);
    return known != plans.end() ? known->second.candidates : getPlan(name).candidates;
  }

private:
  static constexpr unsigned kHopeless = 1 << 20;
  struct Plan {
    ArrayRef<const RewritePattern *> candidates;
    unsigned numSteps =
        kHopeless; ///< To legal ops. It is hopeless while it is worked out, which ends cycles.
  };

  Plan getPlan(OperationName name) {
    if (auto [known, isNew] = plans.try_emplace(name); !isNew)
      return known->second;
    SmallVector<const RewritePattern *> candidates = to_vector(reverse(patterns.getPatternsFor(name)));
    DenseMap<const Pattern *, unsigned> numSteps;
    for (const Pattern *pattern : candidates) {
      unsigned most = 0;
      for (OperationName made : pattern->getGeneratedOps())
        if (target.getOpAction(made).value_or(Action::Illegal) == Action::Illegal)
          most = std::max(most, getPlan(made).numSteps);
      numSteps[pattern] = most + 1;
    }
    auto getRank = [&](const Pattern *pattern) {
      return std::tuple(numSteps.at(pattern), ~pattern->getBenefit().getBenefit(), pattern->isForAnyOp());
    };
    minir::stable_sort(candidates,
                       [&](const Pattern *a, const Pattern *b) { return getRank(a) < getRank(b); });
    return plans[name] = {arena.copy(ArrayRef<const RewritePattern *>(candidates)),
                          candidates.empty() ? kHopeless : numSteps.at(candidates.front())};
  }

  using Action = ConversionTarget::LegalizationAction;
  const FrozenRewritePatternSet &patterns;
  const ConversionTarget &target;
  DenseMap<OperationName, Plan> plans;
  Arena arena;
};

} // namespace minir::detail
