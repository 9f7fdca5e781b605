// The storage behind an AnalysisManager: the analyses of one op, and the caches of its children.

#pragma once

#include "minir/Pass/AnalysisManager.h"
#include "minir/Support/DenseMap.h"

namespace minir::detail {

struct AnalysisCache {
  AnalysisCache(Operation *op, AnalysisCache *parent) : op(op), parent(parent) {}
  AnalysisCache(const AnalysisCache &) = delete;
  ~AnalysisCache();

  void *lookup(TypeID id) const;
  /// Drops this op's analyses that are not preserved, and leaves the children's alone.
  void invalidateOwn(PreservedAnalyses preserved);

  Operation *op;
  AnalysisCache *parent;
  /// In order of completion, so an analysis follows those that it uses.
  SmallVector<CachedAnalysis, 2> analyses;
  /// Owned.
  DenseMap<Operation *, AnalysisCache *> children;
};

} // namespace minir::detail
