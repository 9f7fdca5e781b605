// Patterns in buckets by op id. A bucket is filled when an op of its kind is first met.
#include "minir/Rewrite/FrozenRewritePatternSet.h"

#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir {

struct FrozenRewritePatternSet::Impl {
  RewritePatternSet patterns;
  unsigned numOwners = 1;
  SmallVector<std::optional<ArrayRef<const RewritePattern *>>, 0> buckets = {};
  Arena arena = {};
  ArrayRef<const RewritePattern *> fillBucket(OperationName name);
};

FrozenRewritePatternSet::FrozenRewritePatternSet(RewritePatternSet &&patterns, ArrayRef<std::string> disabled,
                                                 ArrayRef<std::string> enabled)
    : impl(new Impl{std::move(patterns)}) {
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

[[gnu::noinline]] ArrayRef<const RewritePattern *>
FrozenRewritePatternSet::Impl::fillBucket(OperationName name) {
  SmallVector<const RewritePattern *> bucket;
  for (const RewritePattern *pattern : patterns.getNativePatterns())
    if (pattern->isFor(name) && !pattern->getBenefit().isImpossibleToMatch())
      bucket.push_back(pattern);
  auto getRank = [](const Pattern *pattern) {
    return std::pair(pattern->getBenefit(), !pattern->isForAnyOp());
  };
  std::stable_sort(bucket.begin(), bucket.end(), [&](auto *a, auto *b) { return getRank(a) > getRank(b); });
  unsigned id = name.getInfo().id;
  buckets.resize(std::max<size_t>(buckets.size(), id + 1));
  buckets[id] = arena.copy(ArrayRef<const RewritePattern *>(bucket));
  return *buckets[id];
}

ArrayRef<const RewritePattern *> FrozenRewritePatternSet::getPatternsFor(OperationName name) const {
  if (!impl)
    return {};
  unsigned id = name.getInfo().id;
  return id < impl->buckets.size() && impl->buckets[id] ? *impl->buckets[id] : impl->fillBucket(name);
}

} // namespace minir
