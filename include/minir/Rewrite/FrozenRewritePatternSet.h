// A finished set of patterns, sorted for a driver. Copies share the patterns.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir {
namespace detail {
struct PatternBuckets;
}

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

private:
  detail::PatternBuckets *impl = nullptr;
  friend detail::PatternBuckets;
};

} // namespace minir
