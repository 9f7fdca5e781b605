// Patterns in buckets by op id. A bucket is filled when an op of its kind is first met.
#include "minir/Rewrite/FrozenRewritePatternSet.h"

#include "Rewrite/PatternIndex.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir {

struct FrozenRewritePatternSet::Impl {
  struct Bucket {
    bool isFilled = false;
    ArrayRef<const RewritePattern *> patterns;
    std::unique_ptr<detail::PatternIndex> index; ///< Null unless some of them are rules.
  };
  const Bucket &getBucket(OperationName name) {
    unsigned id = name.getInfo().id;
    return id < buckets.size() && buckets[id].isFilled ? buckets[id] : fillBucket(name);
  }
  const Bucket &fillBucket(OperationName name);

  RewritePatternSet patterns;
  unsigned numOwners = 1;
  SmallVector<Bucket, 0> buckets = {};
  Arena arena = {};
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

[[gnu::noinline]] auto FrozenRewritePatternSet::Impl::fillBucket(OperationName name) -> const Bucket & {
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
  const auto *indexed = find_if(found, detail::IndexedPattern::from);
  if (indexed != found.end() && found.size() > 1)
    bucket.index = detail::IndexedPattern::from(*indexed)->makeIndex(bucket.patterns);
  return bucket;
}

ArrayRef<const RewritePattern *> FrozenRewritePatternSet::getPatternsFor(OperationName name) const {
  return impl ? impl->getBucket(name).patterns : ArrayRef<const RewritePattern *>();
}

ArrayRef<const RewritePattern *>
FrozenRewritePatternSet::getCandidates(Operation *op,
                                       SmallVectorImpl<const RewritePattern *> &storage) const {
  if (!impl)
    return {};
  const Impl::Bucket &bucket = impl->getBucket(op->getName());
  if (!bucket.index)
    return bucket.patterns;
  storage.clear();
  bucket.index->select(op, storage);
  return storage;
}

} // namespace minir
