// --linalg-distribute-reductions: a sum that must keep its order is parted from the elementwise results that
// share its loops. It would keep them from being vectorised, or if they call the C library, wait in memory
// during each call.
//
//   for i, k                            for i, k                          vectorised
//     d[i, k] = x[i, k] - m[i]            d[i, k] = x[i, k] - m[i]
//     s[i] += d[i, k] * d[i, k]           terms[i, k] = d[i, k] * d[i, k]
//                                       for i, k                          in order, but several rows at once
//                                         s[i] += terms[i, k]
//
// --linalg-tile-and-fuse then shrinks `terms` to a few rows.
#include "Lowering/Schedule/Schedule.h"
#include "minir/IR/IRMapping.h"

namespace minir::lowering {

/// The operand of the combining op that is not the init's element. Null if there is no such one.
static Value getTerm(linalg::LinalgOp op, OpOperand &init) {
  Operation *combining = getCombiningOp(op, init);
  if (!combining || combining->getNumOperands() != 2 || !combining->hasTrait<SameOperandsAndResultType>())
    return nullptr;
  return combining->getOperand(combining->getOperand(0) == op.getMatchingBlockArgument(&init) ? 1 : 0);
}

/// Makes `init` a buffer of terms that is laid out like `model`, and reduces that in an op after `op`.
static void partOff(linalg::GenericOp op, OpOperand &init, OpOperand &model, PatternRewriter &rewriter) {
  At at{rewriter, op.getLoc()};
  Operation *combining = getCombiningOp(op, init);
  Value term = getTerm(op, init), soFar = op.getMatchingBlockArgument(&init);
  rewriter.setInsertionPoint(op);
  Value terms = at.allocate(MemRefType::get(op.getShape(&model), term.getType()), at.sizes(model.get()));

  rewriter.setInsertionPointAfter(op);
  SmallVector<AffineMap> maps = {op.getMatchingIndexingMap(&model), op.getMatchingIndexingMap(&init)};
  at.create<linalg::GenericOp>(TypeRange(), terms, init.get(), maps, op.getIteratorTypesArray(),
                               [&](OpBuilder &builder, Location loc, ValueRange elements) {
                                 IRMapping mapping;
                                 mapping.map(term, elements[0]);
                                 mapping.map(soFar, elements[1]);
                                 builder.create<linalg::YieldOp>(
                                     loc, builder.clone(*combining, mapping)->getResults());
                               });
  at.create<memref::DeallocOp>(terms);

  maps = op.getIndexingMapsArray();
  maps[init.getOperandNumber()] = maps[model.getOperandNumber()];
  rewriter.replaceOp(combining, term);
  rewriter.modifyOpInPlace(op, [&] {
    init.set(terms);
    op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  });
}

const char *distributeReduction(linalg::LinalgOp structured, PatternRewriter &rewriter) {
  auto op = cast<linalg::GenericOp>(structured.getOperation());
  constexpr int64_t kLeastTerms = 16; // A shorter row does not fill a vector.
  if (const char *reason = whyOrderMatters(op))
    return reason;
  unsigned last = op.getNumLoops() - 1;
  OpOperand *elementwise = nullptr;
  SmallVector<OpOperand *> sums;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    if (op.getMatchingIndexingMap(&init).isPermutation())
      elementwise = &init;
    else if (!usesLoop(op, init, last) && getTerm(op, init))
      sums.push_back(&init);
    else
      return "an init is neither elementwise nor a plain reduction of the last loop";
  }
  if (!elementwise || sums.empty())
    return "it does not have both elementwise results and a reduction";
  if (estimateExtents(op)[last] < kLeastTerms || !whyCannotSplit(op))
    return "its reduction is short, or can be vectorised as it is";

  for (OpOperand *init : sums)
    partOff(op, *init, *elementwise, rewriter);
  SmallVector<Attribute> parallel(
      op.getNumLoops(), linalg::IteratorTypeAttr::get(op.getContext(), utils::IteratorType::parallel));
  rewriter.modifyOpInPlace(op, [&] { op.setIteratorTypesAttr(rewriter.getArrayAttr(parallel)); });
  return nullptr;
}

} // namespace minir::lowering
