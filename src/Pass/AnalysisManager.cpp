// Caching and invalidating analyses.

#include "Pass/AnalysisCache.h"
#include "minir/IR/Operation.h"
#include "minir/Support/STLExtras.h"

namespace minir {
using detail::AnalysisCache;
using detail::CachedAnalysis;

bool detail::PreservedAnalyses::isPreserved(TypeID id) const { return all || is_contained(ids, id); }

void detail::PreservedAnalyses::unpreserve(TypeID id) {
  erase_if(ids, [&](TypeID other) { return other == id; });
}

AnalysisCache::~AnalysisCache() {
  for (auto &child : children)
    delete child.second;
  for (; !analyses.empty(); analyses.pop_back())
    analyses.back().destroy(analyses.back().object);
}

void *AnalysisCache::lookup(TypeID id) const {
  for (const CachedAnalysis &analysis : analyses)
    if (analysis.id == id)
      return analysis.object;
  return nullptr;
}

void AnalysisCache::invalidateOwn(PreservedAnalyses preserved) {
  erase_if(analyses, [&](const CachedAnalysis &analysis) {
    if (!analysis.isInvalidated(analysis.object, preserved))
      return false;
    preserved.unpreserve(analysis.id); // Later analyses that depend on it must see that it is gone.
    analysis.destroy(analysis.object);
    return true;
  });
}

Operation *AnalysisManager::getOperation() const { return cache->op; }
void *AnalysisManager::lookup(TypeID id) const { return cache->lookup(id); }
void AnalysisManager::insert(CachedAnalysis analysis) { cache->analyses.push_back(analysis); }

void *AnalysisManager::lookupInParent(Operation *parent, TypeID id) const {
  for (AnalysisCache *outer = cache->parent; outer; outer = outer->parent)
    if (outer->op == parent)
      return outer->lookup(id);
  return nullptr;
}

AnalysisManager AnalysisManager::nest(Operation *op) {
  if (!op)
    reportFatalError("analyses are only available for the pass's op and the ops inside it");
  if (op == cache->op)
    return *this;
  AnalysisCache *parent = nest(op->getParentOp()).cache;
  AnalysisCache *&child = parent->children[op];
  if (!child)
    child = new AnalysisCache(op, parent);
  return AnalysisManager(child);
}

void AnalysisManager::invalidate(const PreservedAnalyses &preserved) {
  if (preserved.isAll())
    return;
  cache->invalidateOwn(preserved);
  for (auto &child : cache->children)
    AnalysisManager(child.second).invalidate(preserved);
}

} // namespace minir
