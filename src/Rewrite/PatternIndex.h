// How patterns that are data, such as rules, spare a driver from trying them one by one.
#pragma once

#include "minir/IR/PatternMatch.h"

#include <memory>

namespace minir::detail {

class PatternIndex {
public:
  virtual ~PatternIndex() = default;
  /// Appends those of its patterns that might match `op`, in their order.
  virtual void select(Operation *op, SmallVectorImpl<const RewritePattern *> &candidates) const = 0;
};

class IndexedPattern : public RewritePattern {
public:
  /// Null for any other pattern. It goes by the label, since users' patterns may be built without RTTI.
  static const IndexedPattern *from(const RewritePattern *pattern) {
    bool isOne = !pattern->getDebugLabels().empty() && pattern->getDebugLabels().front().data() == kLabel;
    return isOne ? static_cast<const IndexedPattern *>(pattern) : nullptr;
  }

  /// `patterns` are all that a frozen set has for the kind of `op`. This leaves out some that cannot match
  /// it, and may put the rest in `storage`.
  static ArrayRef<const RewritePattern *> narrowDown(ArrayRef<const RewritePattern *> patterns, Operation *op,
                                                     SmallVectorImpl<const RewritePattern *> &storage) {
    for (size_t i = 0; i < patterns.size() && patterns.size() > 1; ++i)
      if (const IndexedPattern *first = from(patterns[i])) [[unlikely]] {
        storage.clear();
        first->getIndex(patterns).select(op, storage);
        return storage;
      }
    return patterns;
  }

protected:
  template <class Root>
  IndexedPattern(Root root, PatternBenefit benefit, MLIRContext *context, ArrayRef<StringRef> generatedNames)
      : RewritePattern(root, benefit, context, generatedNames) {
    addDebugLabels(StringRef(kLabel));
  }
  virtual std::unique_ptr<PatternIndex> makeIndex(ArrayRef<const RewritePattern *> patterns) const = 0;

private:
  const PatternIndex &getIndex(ArrayRef<const RewritePattern *> patterns) const {
    for (const auto &[list, index] : indices)
      if (list == patterns.data())
        return *index;
    return *indices.emplace_back(patterns.data(), makeIndex(patterns)).second;
  }

  static constexpr char kLabel[] = "<minir: indexed>";
  /// Of each list of patterns in which this is the first indexed one.
  mutable SmallVector<std::pair<const void *, std::unique_ptr<PatternIndex>>, 1> indices;
};

} // namespace minir::detail
