// Lets an expand_shape pass the collapse_shape before it: 2x3x20 -> 6x20 -> 6x4x5 becomes 2x3x20 -> 2x3x4x5
// -> 6x4x5.
//
// Fusion moves expands towards the arguments and collapses towards the results. Without this, two that meet
// would block each other.
#include "minir/Dialect/Tensor/Transforms/Transforms.h"

#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

namespace minir::tensor {

static LogicalResult bubbleUpExpand(ExpandShapeOp expand, PatternRewriter &rewriter) {
  auto collapse = expand.getSrc().getDefiningOp<CollapseShapeOp>();
  if (!collapse || collapse.getType().getRank() == 0)
    return rewriter.notifyMatchFailure(expand, "the source is not a collapse_shape to rank 1 or more");
  ArrayRef<int64_t> first = collapse.getSrcType().getShape(), last = expand.getType().getShape();
  auto merges = collapse.getReassociationIndices(), splits = expand.getReassociationIndices();
  for (auto [merge, split] : zip(merges, splits)) {
    ArrayRef<int64_t> before = first.slice(merge.front(), merge.size()),
                      after = last.slice(split.front(), split.size());
    if (merge.size() > 1 && split.size() > 1 && !(before == after && isDeterminedByCount(before)))
      return rewriter.notifyMatchFailure(expand, "dimensions that are merged are then split in another way");
  }

  // The new middle shape has every split made and no merge yet.
  Location loc = expand.getLoc();
  SmallVector<OpFoldResult> firstSizes = getMixedSizes(rewriter, loc, collapse.getSrc());
  SmallVector<OpFoldResult> lastSizes = expand.getMixedOutputShape(), sizes;
  SmallVector<int64_t> shape;
  SmallVector<ReassociationIndices> newSplits(first.size()), newMerges(last.size());
  for (auto [merge, split] : zip(merges, splits)) {
    bool isSplit = split.size() >= merge.size();
    for (size_t i = 0; i < (isSplit ? split : merge).size(); ++i) {
      int64_t from = merge[merge.size() == 1 ? 0 : i], to = split[split.size() == 1 ? 0 : i];
      newSplits[from].push_back(shape.size());
      newMerges[to].push_back(shape.size());
      shape.push_back(isSplit ? last[to] : first[from]);
      sizes.push_back(isSplit ? lastSizes[to] : firstSizes[from]);
    }
  }

  Value value = collapse.getSrc();
  if (shape.size() != first.size())
    value = rewriter.create<ExpandShapeOp>(loc, expand.getType().clone(shape), value, newSplits, sizes);
  if (shape.size() != last.size() || value.getType() != expand.getType())
    value = rewriter.create<CollapseShapeOp>(loc, expand.getType(), value, newMerges);
  rewriter.replaceOp(expand, value);
  return success();
}

void populateBubbleUpExpandShapePatterns(RewritePatternSet &patterns) {
  patterns.add(bubbleUpExpand, "BubbleUpExpandThroughParallelCollapse");
}

} // namespace minir::tensor
