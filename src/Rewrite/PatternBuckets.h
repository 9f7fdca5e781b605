// What a FrozenRewritePatternSet holds: patterns in buckets by op id. A bucket is filled when an op of its
// kind is first met. It is a header because the greedy driver asks it for every op.
#pragma once

#include "Rewrite/PatternIndex.h"
#include "minir/Rewrite/FrozenRewritePatternSet.h"

namespace minir::detail {

struct PatternBuckets {
  struct Bucket {
    bool isFilled = false;
    ArrayRef<const RewritePattern *> patterns;
    std::unique_ptr<PatternIndex> index; ///< Null unless some of them are rules.
  };

  const Bucket &get(OperationName name) {
    unsigned id = name.getInfo().id;
    return id < buckets.size() && buckets.data()[id].isFilled ? buckets.data()[id] : fill(name);
  }
  const Bucket &fill(OperationName name);

  /// The patterns of `set` for the kind of `op`. Unless the caller `wantsAll`, some that cannot match it are
  /// left out, and the rest may be put in `storage`.
  static ArrayRef<const RewritePattern *> getCandidates(const FrozenRewritePatternSet &set, Operation *op,
                                                        bool wantsAll,
                                                        SmallVectorImpl<const RewritePattern *> &storage) {
    if (!set.impl)
      return {};
    const Bucket &bucket = set.impl->get(op->getName());
    if (!bucket.index || wantsAll) [[likely]]
      return bucket.patterns;
    storage.clear();
    bucket.index->select(op, storage);
    return storage;
  }

  RewritePatternSet patterns;
  unsigned numOwners = 1;
  SmallVector<Bucket, 0> buckets = {};
  Arena arena = {};
};

} // namespace minir::detail
