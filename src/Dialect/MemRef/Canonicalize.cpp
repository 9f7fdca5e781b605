// The canonicalization patterns of memref.
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"

namespace minir::memref {

/// alloc(%c4) : memref<?xf32> -> cast(alloc() : memref<4xf32>).
template <class OpT> static LogicalResult inlineConstantSizes(OpT op, PatternRewriter &rewriter) {
  MemRefType type = op.getType();
  SmallVector<int64_t> shape(type.getShape());
  SmallVector<Value> remainingSizes;
  auto nextSize = op.getDynamicSizes().begin();
  for (int64_t &size : make_filter_range(shape, ShapedType::isDynamic)) {
    Value operand = *nextSize++;
    if (APInt constant; matchPattern(operand, m_ConstantInt(&constant)) && constant.isNonNegative())
      size = constant.getSExtValue();
    else
      remainingSizes.push_back(operand);
  }
  if (remainingSizes.size() == op.getDynamicSizes().size())
    return rewriter.notifyMatchFailure(op, "no size operand is a valid constant");

  auto newType = MemRefType::get(shape, type.getElementType(), type.getLayout(), type.getMemorySpace());
  Value alloc = rewriter.create<OpT>(op.getLoc(), newType, remainingSizes, op.getSymbolOperands(),
                                     op.getAlignmentAttr());
  rewriter.replaceOpWithNewOp<CastOp>(op, type, alloc);
  return success();
}

/// A buffer that is only stored to and freed is never read: it goes, with its stores.
template <class OpT> static LogicalResult eraseUnreadBuffer(OpT op, PatternRewriter &rewriter) {
  for (Operation *user : op->getUsers()) {
    auto store = dyn_cast<StoreOp>(user);
    if (store ? store.getValue() == op.getMemref() : !isa<DeallocOp>(user))
      return rewriter.notifyMatchFailure(op, "the buffer may be read");
  }
  while (!op.use_empty())
    rewriter.eraseOp(*op->user_begin());
  rewriter.eraseOp(op);
  return success();
}

/// A copy onto itself, or of no elements.
static LogicalResult eraseIdleCopy(CopyOp op, PatternRewriter &rewriter) {
  if (op.getSource() != op.getTarget() && !is_contained(op.getSource().getType().getShape(), 0) &&
      !is_contained(op.getTarget().getType().getShape(), 0))
    return rewriter.notifyMatchFailure(op, "the copy may change the target");
  rewriter.eraseOp(op);
  return success();
}

void AllocOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineConstantSizes<AllocOp>, "InlineConstantSizes")
      .add(eraseUnreadBuffer<AllocOp>, "EraseUnreadBuffer");
}
void AllocaOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(inlineConstantSizes<AllocaOp>, "InlineConstantSizes")
      .add(eraseUnreadBuffer<AllocaOp>, "EraseUnreadBuffer");
}
void CopyOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(eraseIdleCopy, "EraseIdleCopy");
}

} // namespace minir::memref
