// --loop-invariant-code-motion. Inner loops go first, so that an op can move out through several.
#include "minir/Transforms/LoopInvariantCodeMotionUtils.h"

#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Transforms/Passes.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir {

static bool isInvariant(Operation *op, LoopLikeOpInterface loop) {
  if (op->mightHaveTrait<IsTerminator>() || !isPure(op))
    return false;
  bool invariant =
      all_of(op->getOperands(), [&](Value operand) { return loop.isDefinedOutsideOfLoop(operand); });
  visitUsedValuesDefinedAbove(op->getRegions(),
                              [&](OpOperand *use) { invariant &= loop.isDefinedOutsideOfLoop(use->get()); });
  return invariant;
}

size_t moveLoopInvariantCode(LoopLikeOpInterface loop) {
  size_t numMoved = 0;
  for (Region *region : loop.getLoopRegions()) {
    for (Operation &op : make_early_inc_range(region->getOps())) {
      if (!isInvariant(&op, loop))
        continue;
      loop.moveOutOfLoop(&op);
      ++numMoved;
    }
  }
  return numMoved;
}

std::unique_ptr<Pass> createLoopInvariantCodeMotionPass() {
  struct Motion : PassWrapper<Motion, OperationPass<>> {
    StringRef getName() const override { return "LoopInvariantCodeMotion"; }
    StringRef getArgument() const override { return "loop-invariant-code-motion"; }
    StringRef getDescription() const override {
      return "Move pure ops out of the loops that they do not depend on";
    }
    void runOnOperation() override {
      getOperation()->walk([](LoopLikeOpInterface loop) { moveLoopInvariantCode(loop); });
    }
  };
  return std::make_unique<Motion>();
}

} // namespace minir
