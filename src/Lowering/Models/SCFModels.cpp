// How the ops of the scf dialect are checked and lowered. RegionBranchOpInterface is enough to bufferize
// them.
#include "Lowering/Models/Models.h"
#include "Lowering/ParallelLoops.h"

namespace minir::lowering {

/// Replaces `op` by loops around its body. `finish` gets the values that the loops carry and the body's
/// terminator, and gives the values to carry on.
static void replaceByLoopNest(Operation *op, ValueRange lowerBounds, ValueRange upperBounds, ValueRange steps,
                              ValueRange inits, RewriterBase &rewriter,
                              function_ref<SmallVector<Value>(ValueRange, Operation *)> finish) {
  Block &body = op->getRegion(0).front();
  auto buildBody = [&](OpBuilder &, Location, ValueRange point, ValueRange carried) {
    Operation *terminator = body.getTerminator();
    SmallVector<Value> arguments = point;
    append_range(arguments, carried.take_front(body.getNumArguments() - point.size()));
    rewriter.inlineBlockBefore(&body, rewriter.getInsertionBlock(), rewriter.getInsertionPoint(), arguments);
    SmallVector<Value> next = finish(carried, terminator);
    rewriter.eraseOp(terminator);
    return next;
  };
  rewriter.replaceOp(
      op,
      scf::buildLoopNest(rewriter, op->getLoc(), lowerBounds, upperBounds, steps, inits, buildBody).results);
}

LogicalResult lowerParallel(scf::ParallelOp op, PatternRewriter &rewriter) {
  auto reduce = [&](ValueRange soFar, Operation *terminator) {
    SmallVector<Value> next;
    for (auto [number, region] : enumerate(terminator->getRegions())) {
      Operation *result = region.front().getTerminator();
      rewriter.inlineBlockBefore(&region.front(), rewriter.getInsertionBlock(), rewriter.getInsertionPoint(),
                                 {soFar[number], terminator->getOperand(number)});
      next.push_back(result->getOperand(0));
      rewriter.eraseOp(result);
    }
    return next;
  };
  replaceByLoopNest(op, op.getLowerBound(), op.getUpperBound(), op.getStep(), op.getInitVals(), rewriter,
                    reduce);
  return success();
}

LogicalResult lowerForall(scf::ForallOp op, PatternRewriter &rewriter) {
  At at{rewriter, op.getLoc()};
  // Which of the shared values each slice goes into. The body's arguments say so until it is inlined.
  auto inserts =
      to_vector(op.getRegion().front().back().getRegion(0).front().getOps<tensor::ParallelInsertSliceOp>());
  size_t numLoops = op.getMixedStep().size();
  SmallVector<size_t> targets = map_to_vector(inserts, [&](tensor::ParallelInsertSliceOp insert) -> size_t {
    return cast<BlockArgument>(insert.getDest()).getArgNumber() - numLoops;
  });
  auto insertSlices = [&](ValueRange shared, Operation *) {
    SmallVector<Value> next = shared;
    for (auto [insert, target] : zip(inserts, targets)) {
      Value &whole = next[target];
      whole = rewriter.create<tensor::InsertSliceOp>(insert.getLoc(), insert.getSource(), whole,
                                                     insert.getMixedOffsets(), insert.getMixedSizes(),
                                                     insert.getMixedStrides());
    }
    return next;
  };
  SmallVector<Value> lowerBounds = at.indices(op.getMixedLowerBound());
  SmallVector<Value> upperBounds = at.indices(op.getMixedUpperBound()), steps = at.indices(op.getMixedStep());
  replaceByLoopNest(op, lowerBounds, upperBounds, steps, op.getOutputs(), rewriter, insertSlices);
  return success();
}

static void checkFor(scf::ForOp op, const Checker &c) {
  if (getConstantIntValue(op.getStep()).value_or(0) > 0)
    return;
  Value zero = c.create<arith::ConstantOp>(c.builder.getZeroAttr(op.getStep().getType()));
  Value advances = c.compare(CmpIPredicate::sgt, op.getStep(), zero);
  c.require(c.either(advances, c.compare(CmpIPredicate::sge, op.getLowerBound(), op.getUpperBound())),
            "has a step that is not positive");
}

void attachSCFModels(MLIRContext *context) {
  attachChecks<checkFor>(context);
  attachLowerings<lowerParallel, lowerForall>(context);
}

} // namespace minir::lowering
