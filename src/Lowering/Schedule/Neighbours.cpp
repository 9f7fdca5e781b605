// The elementwise ops on either side of a reduction.
#include "Lowering/Schedule/Neighbours.h"

#include "Lowering/Aliasing.h"
#include "Lowering/Schedule/Schedule.h"

namespace minir::lowering {

static bool writesEachElementOnce(linalg::LinalgOp op) {
  return !whyOrderMatters(op) && all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
    return op.getMatchingIndexingMap(&init).isPermutation();
  });
}

/// Whether `reader` may read what `writer` writes, other than as the operand `allowed`.
static bool readsInitsOf(linalg::LinalgOp reader, linalg::LinalgOp writer, Value allowed = nullptr) {
  auto isWritten = [&](Value each) {
    return isa<MemRefType>(each.getType()) && !isApartFromInits(each, writer);
  };
  return any_of(reader->getOperands(), [&](Value each) { return each != allowed && isWritten(each); }) ||
         any_of(reader.getBlock()->getOps<memref::LoadOp>(),
                [&](memref::LoadOp load) { return isWritten(load.getMemref()); });
}

/// A builder for the one point of `op` at which `operand` has these subscripts.
static ScheduleBuilder atElement(OpOperand &operand, ArrayRef<Value> subscripts, OpBuilder &builder) {
  ScheduleBuilder at(cast<linalg::LinalgOp>(operand.getOwner()), builder);
  for (auto [dim, subscript] : enumerate(subscripts))
    at.point[at.op.getMatchingIndexingMap(&operand).getDimPosition(dim)] = subscript;
  return at;
}

Neighbours::Neighbours(linalg::LinalgOp op) : op(op), init(op.getDpsInits()[0]) {
  if (!op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isProjectedPermutation())
    return;
  if (linalg::LinalgOp other = findNext(/*isForward=*/false); other && canGoBefore(other))
    before = other;
  if (linalg::LinalgOp other = findNext(/*isForward=*/true))
    seam = findSeam(other);
}

linalg::LinalgOp Neighbours::findNext(bool isForward) const {
  constexpr int kMaxDistance = 64;
  Operation *next = op;
  for (int distance = 0; distance < kMaxDistance; ++distance) {
    next = isForward ? next->getNextNode() : next->getPrevNode();
    if (!next)
      break;
    if (isa<memref::DeallocOp>(next) || mayPassLinalgOps(next))
      continue;
    auto other = dyn_cast<linalg::LinalgOp>(next);
    if (!other || !isForward || !canWaitFor(other))
      return other;
  }
  return nullptr;
}

/// Whether `other` is elementwise work on other buffers, such as the scales of a batch norm that is to
/// follow.
bool Neighbours::canWaitFor(linalg::LinalgOp other) const {
  return writesEachElementOnce(other) && !readsInitsOf(other, op) && !readsInitsOf(op, other) &&
         !(before && readsInitsOf(before, other));
}

bool Neighbours::canGoBefore(linalg::LinalgOp other) const {
  return other.getNumDpsInits() == 1 && other.getDpsInits()[0] == init && writesEachElementOnce(other);
}

OpOperand *Neighbours::findSeam(linalg::LinalgOp other) const {
  auto isResult = [&](OpOperand &each) {
    auto collapse = each.get().getDefiningOp<memref::CollapseShapeOp>();
    return each.get() == init || (collapse && collapse.getSrc() == init);
  };
  OpOperand *found = find_if(other->getOpOperands(), isResult);
  if (found == other->getOpOperands().end() || !writesEachElementOnce(other))
    return nullptr;
  AffineMap map = other.getMatchingIndexingMap(found);
  auto readsOtherElement = [&](OpOperand &each) {
    return each.get() == found->get() && other.getMatchingIndexingMap(&each) != map;
  };
  if (!map.isPermutation() || any_of(other->getOpOperands(), readsOtherElement) ||
      readsInitsOf(other, op, found->get()) || readsInitsOf(op, other, init) ||
      (before && readsInitsOf(before, other, init)))
    return nullptr;
  return found;
}

bool Neighbours::isReadElsewhere() const {
  auto isOwn = [&](Operation *user) {
    return user == op || user == before || user == seam->getOwner() || isa<memref::DeallocOp>(user) ||
           user == seam->get().getDefiningOp();
  };
  return !seam || !init.getDefiningOp<memref::AllocOp>() || init.getParentBlock() != op->getBlock() ||
         !all_of(init.getUsers(), isOwn) || !all_of(seam->get().getUsers(), isOwn);
}

Value Neighbours::getFirstValue(ArrayRef<Value> subscripts, OpBuilder &builder) const {
  if (!before)
    return At{builder, op.getLoc()}.element(init, subscripts);
  ScheduleBuilder at = atElement(*before.getDpsInitOperand(0), subscripts, builder);
  return at.cloneBody([&](OpOperand &operand) { return at.read(operand); })[0];
}

void Neighbours::useResult(Value result, ArrayRef<Value> subscripts, OpBuilder &builder) const {
  At here{builder, op.getLoc()};
  if (isReadElsewhere())
    here.create<memref::StoreOp>(result, init, subscripts);
  if (!seam)
    return;
  SmallVector<Value> atSeam(subscripts);
  if (seam->get() != init) {
    atSeam.clear();
    for (const ReassociationIndices &group :
         seam->get().getDefiningOp<memref::CollapseShapeOp>().getReassociationIndices()) {
      atSeam.push_back(here.index(0));
      for (int64_t dim : group)
        atSeam.back() = here.addProduct(subscripts[dim], atSeam.back(), here.size(init, dim));
    }
  }
  ScheduleBuilder at = atElement(*seam, atSeam, builder);
  SmallVector<Value> yielded = at.cloneBody(
      [&](OpOperand &operand) { return operand.get() == seam->get() ? result : at.read(operand); });
  for (auto [target, value] : zip(at.op.getDpsInitsMutable(), yielded))
    at.create<memref::StoreOp>(value, target.get(), at.getSubscripts(target));
}

void Neighbours::replaceAll(RewriterBase &rewriter, function_ref<void()> build) const {
  Operation *first = before ? before : op, *last = seam ? seam->getOwner() : op.getOperation();
  for (Operation &between : make_early_inc_range(make_range(first->getIterator(), last->getIterator())))
    if (isa<memref::DeallocOp>(&between))
      rewriter.moveOpAfter(&between, last);
  rewriter.setInsertionPoint(last);
  build();
  if (seam)
    rewriter.eraseOp(last);
  rewriter.eraseOp(op);
  if (before)
    rewriter.eraseOp(before);
}

} // namespace minir::lowering
