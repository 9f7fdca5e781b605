// Branches between blocks.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// The operands that a branch passes to the arguments of one successor.
using SuccessorOperands = MutableOperandRange;

struct BranchOpInterface : OpInterface<BranchOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((SuccessorOperands, getSuccessorOperands, unsigned));

  /// The block argument that an operand is passed to, if any.
  std::optional<BlockArgument> getSuccessorBlockArgument(unsigned operandIndex) const;
  /// The operands for each successor match its arguments.
  static LogicalResult verifyTrait(Operation *op);
};

} // namespace minir
