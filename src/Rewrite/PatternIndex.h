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

  /// Of all the `patterns` that a frozen set has for one kind of op. It asks the first indexed one.
  virtual std::unique_ptr<PatternIndex> makeIndex(ArrayRef<const RewritePattern *> patterns) const = 0;

protected:
  template <class Root>
  IndexedPattern(Root root, PatternBenefit benefit, MLIRContext *context, ArrayRef<StringRef> generatedNames)
      : RewritePattern(root, benefit, context, generatedNames) {
    addDebugLabels(StringRef(kLabel));
  }

private:
  static constexpr char kLabel[] = "<minir: indexed>";
};

} // namespace minir::detail
