// The greedy driver: removes dead ops, folds, and applies patterns, until nothing changes.
//
// An iteration gathers the constants, queues all ops, drains the queue and simplifies the regions. A rewrite
// queues the ops that it touches, and those are visited next. The order is MLIR's, because it decides the
// output.
//
// Patterns that undo each other, or grow the IR for ever, are stopped with an error that names them. MLIR
// hangs.
#pragma once

#include "minir/Rewrite/FrozenRewritePatternSet.h"

namespace minir {

class RewriteObserver;

/// Which ops may be visited.
enum class GreedyRewriteStrictness { AnyOp, ExistingAndNewOps, ExistingOps };

enum class GreedySimplifyRegionLevel {
  Disabled,
  /// Erases unreachable blocks, and ops and block arguments that feed nothing but each other.
  Normal,
  /// Also merges blocks that differ only in operands, and drops arguments that always get one value.
  Aggressive
};

/// The defaults suit most callers. The setters chain: `GreedyRewriteConfig().setUseTopDownTraversal()`.
class GreedyRewriteConfig {
public:
  static constexpr int64_t kNoLimit = -1;

  /// Whether an iteration starts at the first op rather than at the last.
  bool getUseTopDownTraversal() const { return topDown; }
  GreedySimplifyRegionLevel getRegionSimplificationLevel() const { return simplification; }
  int64_t getMaxIterations() const { return maxIterations; }
  /// How many patterns may succeed in one iteration. With kNoLimit, the driver reports a runaway as an error
  /// after 100,000 rewrites and 100 more for each op that it started with; set a limit to go beyond that.
  int64_t getMaxNumRewrites() const { return maxNumRewrites; }
  /// Only ops inside this region are visited.
  Region *getScope() const { return scope; }
  GreedyRewriteStrictness getStrictness() const { return strictness; }
  RewriterBase::Listener *getListener() const { return listener; }
  ArrayRef<RewriteObserver *> getObservers() const { return observers; }
  bool isFoldingEnabled() const { return folding; }
  /// Whether equal constants are merged, and moved to the start of their function.
  bool isConstantCSEEnabled() const { return constantCSE; }

  GreedyRewriteConfig &setUseTopDownTraversal(bool use = true) { return set(topDown, use); }
  GreedyRewriteConfig &setRegionSimplificationLevel(GreedySimplifyRegionLevel level) {
    return set(simplification, level);
  }
  GreedyRewriteConfig &setMaxIterations(int64_t limit) { return set(maxIterations, limit); }
  GreedyRewriteConfig &setMaxNumRewrites(int64_t limit) { return set(maxNumRewrites, limit); }
  GreedyRewriteConfig &setScope(Region *region) { return set(scope, region); }
  GreedyRewriteConfig &setStrictness(GreedyRewriteStrictness mode) { return set(strictness, mode); }
  GreedyRewriteConfig &setListener(RewriterBase::Listener *newListener) { return set(listener, newListener); }
  GreedyRewriteConfig &enableFolding(bool enable = true) { return set(folding, enable); }
  GreedyRewriteConfig &enableConstantCSE(bool enable = true) { return set(constantCSE, enable); }
  GreedyRewriteConfig &addObserver(RewriteObserver *observer) {
    observers.push_back(observer);
    return *this;
  }

private:
  template <class T> GreedyRewriteConfig &set(T &setting, T value) {
    setting = value;
    return *this;
  }

  bool topDown = false, folding = true, constantCSE = true;
  GreedySimplifyRegionLevel simplification = GreedySimplifyRegionLevel::Aggressive;
  int64_t maxIterations = 10, maxNumRewrites = kNoLimit;
  Region *scope = nullptr;
  GreedyRewriteStrictness strictness = GreedyRewriteStrictness::AnyOp;
  RewriterBase::Listener *listener = nullptr;
  SmallVector<RewriteObserver *, 1> observers;
};

/// Why a run ended.
enum class GreedyOutcome {
  Converged,
  LimitReached, ///< The last iteration that the configuration allows still changed something.
  Error         ///< A runaway, or an objection from checked mode or an observer. It has been reported.
};

/// Rewrites what is nested in `op`, which must be isolated from above.
MINIR_OWN GreedyOutcome rewriteGreedily(Operation *op, const FrozenRewritePatternSet &patterns,
                                        const GreedyRewriteConfig &config = {}, bool *changed = nullptr);

/// The same under MLIR's name. It succeeds if the run converged.
inline LogicalResult applyPatternsGreedily(Operation *op, const FrozenRewritePatternSet &patterns,
                                           const GreedyRewriteConfig &config = {}, bool *changed = nullptr) {
  return success(rewriteGreedily(op, patterns, config, changed) == GreedyOutcome::Converged);
}
LogicalResult applyPatternsGreedily(Region &region, const FrozenRewritePatternSet &patterns,
                                    const GreedyRewriteConfig &config = {}, bool *changed = nullptr);
/// The name that older tutorials use.
inline LogicalResult applyPatternsAndFoldGreedily(Operation *op, const FrozenRewritePatternSet &patterns,
                                                  const GreedyRewriteConfig &config = {},
                                                  bool *changed = nullptr) {
  return applyPatternsGreedily(op, patterns, config, changed);
}

/// Drains a queue that starts with just `ops`, once. The default scope is their closest common region.
LogicalResult applyOpPatternsGreedily(ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
                                      const GreedyRewriteConfig &config = {}, bool *changed = nullptr,
                                      bool *allErased = nullptr);

} // namespace minir
