// How the ops of the affine dialect are checked. The patterns of --lower-affine lower them.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"

namespace minir::lowering {
namespace {

void checkAffineMap(affine::AffineMapOp op, const Checker &c) {
  c.evaluate(op.getMap(), op.getMapOperands());
}

void checkAffineAccess(affine::AffineAccessOp op, const Checker &c) {
  c.requireSubscripts(op.getMemRef(), c.evaluate(op.getAffineMap(), op.getMapOperands()));
}

void checkAffineFor(affine::AffineForOp op, const Checker &c) {
  c.evaluate(op.getLowerBoundMap(), op.getLowerBoundOperands());
  c.evaluate(op.getUpperBoundMap(), op.getUpperBoundOperands());
}

void checkAffineParallel(affine::AffineParallelOp op, const Checker &c) {
  c.evaluate(op.getLowerBoundsMap(), op.getLowerBoundsOperands());
  c.evaluate(op.getUpperBoundsMap(), op.getUpperBoundsOperands());
}

void checkAffineIf(affine::AffineIfOp op, const Checker &c) {
  c.evaluate(op.getIntegerSet().getConstraintMap(), op->getOperands());
}

/// The outermost size, which may be left out, plays no part.
void checkDelinearize(affine::AffineDelinearizeIndexOp op, const Checker &c) {
  SmallVector<Value> basis = c.indices(op.getMixedBasis());
  for (Value size : ArrayRef<Value>(basis).take_back(op->getNumResults() - 1))
    c.require(c.compare(CmpIPredicate::sgt, size, c.index(0)), "has a size that is not positive");
}

} // namespace

void attachAffineModels(MLIRContext *context) {
  attachChecks<checkAffineMap, checkAffineAccess, checkAffineFor, checkAffineParallel, checkAffineIf,
               checkDelinearize>(context);
}

} // namespace minir::lowering
