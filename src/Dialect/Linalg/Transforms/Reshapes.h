// Moving reshapes across structured ops and pads.
//
// A *group* is a run of dimensions on a reshape's higher-rank side that makes one dimension on the other.
// Expansion splits an op's loops to match the groups; collapsing merges them. Each function here takes the
// use between the reshape and the op, whichever of them owns it.
#pragma once

#include "Dialect/Linalg/Transforms/Refusal.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"

namespace minir::linalg {

/// For op(collapse_shape(x)) and expand_shape(op(x)).
Refusal whyNotExpanded(OpOperand *use, const ControlFusionFn &control);
/// For generic(expand_shape(x)) and collapse_shape(generic(x)).
Refusal whyNotCollapsed(OpOperand *use, const ControlFusionFn &control);

/// Turns pad(reshape(x)) into reshape(pad(x)), for one kind of reshape.
template <class ReshapeOp>
LogicalResult movePadBeforeReshape(tensor::PadOp pad, PatternRewriter &rewriter,
                                   const ControlFusionFn &control);

/// The structured op on one end of a use, and its operand that stands for the value; and the reshape on the
/// other end.
struct ReshapeBesideOp {
  explicit ReshapeBesideOp(OpOperand *use)
      : op(dyn_cast<LinalgOp>(use->getOwner())), operand(use), reshape(use->get().getDefiningOp()) {
    if (op)
      return;
    op = use->get().getDefiningOp<LinalgOp>();
    operand = op.getTiedOpOperand(cast<OpResult>(use->get()));
    reshape = tensor::ReassociativeReshapeOp(use->getOwner());
  }

  LinalgOp op;
  OpOperand *operand;
  tensor::ReassociativeReshapeOp reshape;
};

/// Whether an operand has a tensor encoding, which a reshape could not be trusted to keep.
inline bool hasEncoding(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && type.getEncoding();
}

} // namespace minir::linalg
