// Ops that run their regions repeatedly.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

struct LoopLikeOpInterface : OpInterface<LoopLikeOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((SmallVector<Region *>, getLoopRegions), (std::optional<Value>, getSingleInductionVar));
  SmallVector<Region *> getLoopRegionsByDefault() const;
  std::optional<Value> getSingleInductionVarByDefault() const { return std::nullopt; }

  bool isDefinedOutsideOfLoop(Value value) const {
    return !getOperation()->isAncestor(value.getParentRegion()->getParentOp());
  }
  void moveOutOfLoop(Operation *op) const { op->moveBefore(getOperation()); }
};

} // namespace minir
