// Analyses that passes compute on demand and share until the IR changes.
//
// An analysis is any class constructible from `(Operation *)` or `(Operation *, AnalysisManager &)`. Caches
// form a tree that mirrors the nesting of ops. Invariant: after a pass, the caches of its op and of the ops
// inside hold only what the pass preserved.

#pragma once

#include "minir/Support/LLVM.h"
#include "minir/Support/TypeID.h"

namespace minir {

class Operation;

namespace detail {
struct AnalysisCache;

/// The analyses that a pass has left valid.
class PreservedAnalyses {
public:
  void preserveAll() { all = true; }
  bool isAll() const { return all; }
  template <typename... Analyses> void preserve() { (preserve(TypeID::get<Analyses>()), ...); }
  void preserve(TypeID id) { ids.push_back(id); }
  void unpreserve(TypeID id);
  template <typename Analysis> bool isPreserved() const { return isPreserved(TypeID::get<Analysis>()); }
  bool isPreserved(TypeID id) const;

private:
  bool all = false;
  SmallVector<TypeID> ids;
};

/// An analysis with its type erased.
struct CachedAnalysis {
  TypeID id;
  void *object;
  void (*destroy)(void *);
  bool (*isInvalidated)(void *, const PreservedAnalyses &);
};
} // namespace detail

/// A reference to a cached analysis, used as `cached->get()`.
template <typename Analysis> struct AnalysisRef {
  Analysis &get() const { return *analysis; }
  operator Analysis &() const { return *analysis; }
  Analysis *analysis;
};

/// A handle to the analyses of one op.
class AnalysisManager {
public:
  using PreservedAnalyses = detail::PreservedAnalyses;
  explicit AnalysisManager(detail::AnalysisCache *cache) : cache(cache) {}

  /// The analysis of this op, computed now unless it is cached. `OpT` is what its constructor takes.
  template <typename Analysis, typename OpT = Operation *> Analysis &getAnalysis() {
    if (void *cached = lookup(TypeID::get<Analysis>()))
      return *static_cast<Analysis *>(cached);
    Analysis *analysis;
    if constexpr (std::is_constructible_v<Analysis, OpT, AnalysisManager &>)
      analysis = new Analysis(OpT(getOperation()), *this);
    else
      analysis = new Analysis(OpT(getOperation()));
    insert({TypeID::get<Analysis>(), analysis, [](void *object) { delete static_cast<Analysis *>(object); },
            isInvalidated<Analysis>});
    return *analysis;
  }

  template <typename Analysis> std::optional<AnalysisRef<Analysis>> getCachedAnalysis() const {
    return wrap<Analysis>(lookup(TypeID::get<Analysis>()));
  }
  template <typename Analysis>
  std::optional<AnalysisRef<Analysis>> getCachedParentAnalysis(Operation *parent) const {
    return wrap<Analysis>(lookupInParent(parent, TypeID::get<Analysis>()));
  }
  template <typename Analysis> std::optional<AnalysisRef<Analysis>> getCachedChildAnalysis(Operation *child) {
    return nest(child).template getCachedAnalysis<Analysis>();
  }
  template <typename Analysis> Analysis &getChildAnalysis(Operation *child) {
    return nest(child).template getAnalysis<Analysis>();
  }

  /// The manager of this op or of an op inside it.
  AnalysisManager nest(Operation *op);
  /// Drops what is not preserved, here and in the ops inside.
  void invalidate(const PreservedAnalyses &preserved);
  Operation *getOperation() const;

private:
  /// An analysis may decide for itself whether it is still valid, by a method of this name.
  template <typename Analysis> static bool isInvalidated(void *object, const PreservedAnalyses &preserved) {
    if constexpr (requires(Analysis & analysis) { analysis.isInvalidated(preserved); })
      return static_cast<Analysis *>(object)->isInvalidated(preserved);
    else
      return !preserved.isPreserved<Analysis>();
  }
  template <typename Analysis> static std::optional<AnalysisRef<Analysis>> wrap(void *object) {
    if (!object)
      return std::nullopt;
    return AnalysisRef<Analysis>{static_cast<Analysis *>(object)};
  }
  void *lookup(TypeID id) const;
  void *lookupInParent(Operation *parent, TypeID id) const;
  void insert(detail::CachedAnalysis analysis);

  detail::AnalysisCache *cache;
};

} // namespace minir
