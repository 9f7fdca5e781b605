// Sorting patterns for a driver.
#include "minir/Rewrite/FrozenRewritePatternSet.h"

#include "Rewrite/PatternBuckets.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir {

FrozenRewritePatternSet::FrozenRewritePatternSet(RewritePatternSet &&patterns, ArrayRef<std::string> disabled,
                                                 ArrayRef<std::string> enabled)
    : impl(new detail::PatternBuckets{std::move(patterns)}) {
  impl->patterns.removeIf([&](const RewritePattern &pattern) {
    auto isItsName = [&](const std::string &name) { return pattern.isCalled(name); };
    return any_of(disabled, isItsName) || (!enabled.empty() && none_of(enabled, isItsName));
  });
}

FrozenRewritePatternSet::FrozenRewritePatternSet(const FrozenRewritePatternSet &other) : impl(other.impl) {
  if (impl)
    ++impl->numOwners;
}

FrozenRewritePatternSet::~FrozenRewritePatternSet() {
  if (impl && --impl->numOwners == 0)
    delete impl;
}

ArrayRef<RewritePattern *> FrozenRewritePatternSet::getPatterns() const {
  return impl ? impl->patterns.getNativePatterns() : ArrayRef<RewritePattern *>();
}

[[gnu::noinline]] auto detail::PatternBuckets::fill(OperationName name) -> const Bucket & {
  SmallVector<const RewritePattern *> found;
  for (const RewritePattern *pattern : patterns.getNativePatterns())
    if (pattern->isFor(name) && !pattern->getBenefit().isImpossibleToMatch())
      found.push_back(pattern);
  auto getRank = [](const Pattern *pattern) {
    return std::pair(pattern->getBenefit(), !pattern->isForAnyOp());
  };
  std::stable_sort(found.begin(), found.end(), [&](auto *a, auto *b) { return getRank(a) > getRank(b); });

  unsigned id = name.getInfo().id;
  buckets.resize(std::max<size_t>(buckets.size(), id + 1));
  Bucket &bucket = buckets[id];
  bucket.isFilled = true;
  bucket.patterns = arena.copy(ArrayRef<const RewritePattern *>(found));
  const auto *indexed = find_if(found, IndexedPattern::from);
  if (indexed != found.end() && found.size() > 1)
    bucket.index = IndexedPattern::from(*indexed)->makeIndex(bucket.patterns);
  return bucket;
}

ArrayRef<const RewritePattern *> FrozenRewritePatternSet::getPatternsFor(OperationName name) const {
  return impl ? impl->get(name).patterns : ArrayRef<const RewritePattern *>();
}

} // namespace minir
