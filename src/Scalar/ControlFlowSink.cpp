// --control-flow-sink. Each op that moves may let those that define its operands follow.
//
//   %a = muli %x, %x                  scf.if %c {
//   %b = addi %a, %x                    %a = muli %x, %x
//   scf.if %c {                ->       %b = addi %a, %x
//     use %b                            use %b
//   }                                 }
#include "minir/Scalar/ControlFlowSink.h"

#include "minir/Interfaces/LoopLikeInterface.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Scalar/Passes.h"
#include "minir/Support/STLExtras.h"

namespace minir {

void getSinglyExecutedRegionsToSink(RegionBranchOpInterface branch, SmallVectorImpl<Region *> &regions) {
  if (isa<LoopLikeOpInterface>(branch))
    return;
  for (Region &region : branch->getRegions())
    if (!region.empty() && !branch.isRepetitiveRegion(region.getRegionNumber()))
      regions.push_back(&region);
}

size_t controlFlowSink(ArrayRef<Region *> regions, DominanceInfo &,
                       function_ref<bool(Operation *, Region *)> shouldMoveIntoRegion,
                       function_ref<void(Operation *, Region *)> moveIntoRegion) {
  size_t numMoved = 0;
  for (Region *region : regions) {
    auto isInside = [&](Operation *op) { return region->findAncestorOpInRegion(*op) != nullptr; };
    // An op with many users is asked about many times, so it keeps the user that held it back.
    DenseMap<Operation *, Operation *> usersOutside;
    auto isOnlyUsedInside = [&](Operation *op) {
      if (Operation *known = usersOutside.lookup(op); known && !isInside(known))
        return false;
      for (Operation *user : op->getUsers()) {
        if (!isInside(user)) {
          usersOutside[op] = user;
          return false;
        }
      }
      return true;
    };

    SmallVector<Operation *> pending;
    for (Operation &op : region->getOps())
      pending.push_back(&op);
    while (!pending.empty()) {
      for (Value operand : pending.pop_back_val()->getOperands()) {
        Operation *op = operand.getDefiningOp();
        if (!op || isInside(op) || !isOnlyUsedInside(op) || !shouldMoveIntoRegion(op, region))
          continue;
        moveIntoRegion(op, region);
        pending.push_back(op);
        ++numMoved;
      }
    }
  }
  return numMoved;
}

namespace scalar {
namespace {

struct ControlFlowSink : PassWrapper<ControlFlowSink, OperationPass<>> {
  StringRef getName() const override { return "ControlFlowSink"; }
  StringRef getArgument() const override { return "control-flow-sink"; }
  StringRef getDescription() const override {
    return "Move ops without effects into the branch that uses them";
  }

  void runOnOperation() override {
    // An index that the affine dialect uses as a symbol is one only at the top of its function.
    auto stopAtAffine = [](Operation *op) {
      return WalkResult(failure(op->getName().getDialectNamespace() == "affine"));
    };
    bool hasAffineOps = getOperation()->walk(stopAtAffine).wasInterrupted();
    auto shouldMove = [&](Operation *op, Region *) {
      bool mayBeSymbol = hasAffineOps && !op->hasTrait<ConstantLike>() &&
                         any_of(op->getResultTypes(), [](Type type) { return type.isIndex(); });
      return isMemoryEffectFree(op) && !op->hasTrait<DependsOnParentOp>() && !mayBeSymbol;
    };
    auto move = [](Operation *op, Region *region) {
      op->moveBefore(&region->front(), region->front().begin());
    };

    DominanceInfo dominance;
    getOperation()->walk([&](RegionBranchOpInterface branch) {
      SmallVector<Region *> regions;
      getSinglyExecutedRegionsToSink(branch, regions);
      numSunk += controlFlowSink(regions, dominance, shouldMove, move);
    });
  }

  Statistic numSunk{this, "num-sunk", "Ops that moved"};
};

} // namespace
} // namespace scalar

std::unique_ptr<Pass> createControlFlowSinkPass() { return std::make_unique<scalar::ControlFlowSink>(); }

} // namespace minir
