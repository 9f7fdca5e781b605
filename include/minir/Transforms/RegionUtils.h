// Tidying regions. Each function that takes a rewriter also works on nested regions, and succeeds if it
// changed anything.
#pragma once

#include "minir/IR/PatternMatch.h"
#include "minir/Support/SetVector.h"

namespace minir {

LogicalResult eraseUnreachableBlocks(RewriterBase &rewriter, MutableArrayRef<Region> regions);
/// Erases trivially dead ops, last to first, so that whole chains go at once.
MINIR_OWN LogicalResult eraseDeadOps(RewriterBase &rewriter, MutableArrayRef<Region> regions);
/// Also erases ops and block arguments that feed nothing but each other.
LogicalResult runRegionDCE(RewriterBase &rewriter, MutableArrayRef<Region> regions);
/// Merges blocks that differ only in operands, and drops block arguments that always get the same value.
MINIR_OWN LogicalResult mergeIdenticalBlocks(RewriterBase &rewriter, MutableArrayRef<Region> regions);
/// All of the above.
LogicalResult simplifyRegions(RewriterBase &rewriter, MutableArrayRef<Region> regions,
                              bool mergeBlocks = true);

void replaceAllUsesInRegionWith(Value from, Value to, Region &region);
/// Calls `callback` on each use in `regions` of a value that is defined outside them.
void visitUsedValuesDefinedAbove(MutableArrayRef<Region> regions, function_ref<void(OpOperand *)> callback);
void getUsedValuesDefinedAbove(MutableArrayRef<Region> regions, SetVector<Value> &values);

/// Only the values that are defined outside `limit`, which is `region` or lies around it.
inline void getUsedValuesDefinedAbove(Region &region, Region &limit, SetVector<Value> &values) {
  visitUsedValuesDefinedAbove(region, [&](OpOperand *use) {
    if (!limit.isAncestor(use->get().getParentRegion()))
      values.insert(use->get());
  });
}
template <class Values> bool areValuesDefinedAbove(Values values, Region &limit) {
  return minir::all_of(values,
                       [&](Value value) { return value.getParentRegion()->isProperAncestor(&limit); });
}

} // namespace minir
