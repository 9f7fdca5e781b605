// What a linalg op may do to memory.
#include "Lowering/Aliasing.h"

#include "Lowering/At.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace minir::lowering {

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
