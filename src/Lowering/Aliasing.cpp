// A new allocation aliases no other, no global, and nothing that was there before it. That is all that is
// known.
#include "Lowering/Aliasing.h"

#include "Lowering/At.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace minir::lowering {

static bool isNewAllocation(Value buffer) {
  Operation *op = buffer.getDefiningOp();
  return op && hasEffect<MemoryEffects::Allocate>(op, buffer);
}

static bool isNewerThan(Value allocation, Value other) {
  if (!isNewAllocation(allocation))
    return false;
  Operation *beside = other.getParentBlock()->findAncestorOpInBlock(*allocation.getDefiningOp());
  Operation *maker = other.getDefiningOp();
  if (!maker)
    return beside || (other.getParentBlock()->isEntryBlock() &&
                      other.getParentRegion()->isAncestor(allocation.getParentRegion()));
  return isa<memref::GetGlobalOp>(maker) || isNewAllocation(other) ||
         (beside && maker->isBeforeInBlock(beside));
}

bool mayAlias(Value a, Value b) {
  a = getUnderlyingBuffer(a);
  b = getUnderlyingBuffer(b);
  return a == b || !(isNewerThan(a, b) || isNewerThan(b, a));
}

bool bodyOnlyReads(linalg::LinalgOp op) {
  return all_of(*op.getBlock(), [](Operation &inner) {
    return isa<cf::AssertOp, memref::LoadOp>(&inner) || isMemoryEffectFree(&inner);
  });
}

bool isApartFromInits(Value buffer, linalg::LinalgOp op) {
  return none_of(op.getDpsInits(), [&](Value init) { return mayAlias(buffer, init); });
}

bool mayPassLinalgOps(Operation *op) {
  return isa<cf::AssertOp, memref::AllocLikeOp>(op) || (op->getNumRegions() == 0 && isMemoryEffectFree(op));
}

} // namespace minir::lowering
