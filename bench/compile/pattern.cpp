// A pattern of 25 lines with the headers that it needs: what bench/compile_time.py times besides the clients.
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

struct MergeTransposes : OpRewritePattern<linalg::TransposeOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(linalg::TransposeOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getInput().getDefiningOp<linalg::TransposeOp>();
    if (!inner)
      return rewriter.notifyMatchFailure(op, "the input is not a transpose");

    SmallVector<int64_t> merged;
    for (int64_t dim : op.getPermutation())
      merged.push_back(inner.getPermutation()[dim]);
    rewriter.replaceOpWithNewOp<linalg::TransposeOp>(op, inner.getInput(), op.getInit(), merged);
    return success();
  }
};

LogicalResult mergeTransposes(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  patterns.add<MergeTransposes>(root->getContext());
  return applyPatternsGreedily(root, std::move(patterns));
}
