// Ops that run their regions repeatedly.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

struct LoopLikeOpInterface : OpInterface<LoopLikeOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((SmallVector<Region *>, getLoopRegions), (std::optional<Value>, getSingleInductionVar),
                (std::optional<OpFoldResult>, getSingleLowerBound),
                (std::optional<OpFoldResult>, getSingleUpperBound),
                (std::optional<OpFoldResult>, getSingleStep), (OperandRange, getInits),
                (Block::BlockArgListType, getRegionIterArgs), (OperandRange, getYieldedValues),
                (MutableArrayRef<OpOperand>, getInitsMutable));
  SmallVector<Region *> getLoopRegionsByDefault() const;
  std::optional<Value> getSingleInductionVarByDefault() const { return std::nullopt; }
  std::optional<OpFoldResult> getSingleLowerBoundByDefault() const { return std::nullopt; }
  std::optional<OpFoldResult> getSingleUpperBoundByDefault() const { return std::nullopt; }
  std::optional<OpFoldResult> getSingleStepByDefault() const { return std::nullopt; }
  /// A loop that carries values defines `getInits` or `getInitsMutable`, and the other follows.
  template <class OpT> static void attachTo(OpInfo &info) {
    if constexpr (
        requires(OpT op) { op.getInitsMutable(); } && !requires(OpT op) { op.getInits(); })
      OpInterface::attachTo<WithInits<OpT>>(info);
    else
      OpInterface::attachTo<OpT>(info);
  }
  template <class OpT> struct WithInits : OpT {
    using OpT::OpT;
    OperandRange getInits() {
      MutableArrayRef<OpOperand> inits = this->getInitsMutable();
      return {inits.data(), inits.size()};
    }
  };
  OperandRange getInitsByDefault() const { return {}; }
  MutableArrayRef<OpOperand> getInitsMutableByDefault() const {
    OperandRange inits = getInits();
    return {inits.getBase(), inits.size()};
  }
  Block::BlockArgListType getRegionIterArgsByDefault() const { return {}; }
  OperandRange getYieldedValuesByDefault() const { return {}; }

  bool isDefinedOutsideOfLoop(Value value) const {
    return !getOperation()->isAncestor(value.getParentRegion()->getParentOp());
  }
  void moveOutOfLoop(Operation *op) const { op->moveBefore(getOperation()); }
};

} // namespace minir
