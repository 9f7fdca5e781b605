// A finished set of patterns, sorted for a driver. Copies share the patterns.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir {

class FrozenRewritePatternSet {
public:
  FrozenRewritePatternSet() = default;
  /// Leaves out the patterns that have a name or label in `disabled` and, unless `enabled` is empty, those
  /// that have none in `enabled`.
  FrozenRewritePatternSet(RewritePatternSet &&patterns, ArrayRef<std::string> disabled = {},
                          ArrayRef<std::string> enabled = {});
  FrozenRewritePatternSet(const FrozenRewritePatternSet &other);
  FrozenRewritePatternSet &operator=(FrozenRewritePatternSet other) {
    std::swap(impl, other.impl);
    return *this;
  }
  ~FrozenRewritePatternSet();

  /// In the order in which they were added.
  ArrayRef<RewritePattern *> getPatterns() const;
  /// Those for one kind of op: higher benefit first, then earlier addition. Patterns for any op lose ties.
  ArrayRef<const RewritePattern *> getPatternsFor(OperationName name) const;
  /// Those for the kind of `op`, less some that cannot match it. They may be put in `storage`.
  ArrayRef<const RewritePattern *> getCandidates(Operation *op,
                                                 SmallVectorImpl<const RewritePattern *> &storage) const;

private:
  struct Impl;
  Impl *impl = nullptr;
};

} // namespace minir
