// What the files of the affine dialect share.
#pragma once

#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Utils/RegionSyntax.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::affine {

/// `(%i, %j)[%n]`, which must be as many as `map` takes. They are added to `state`.
ParseResult parseMapOperands(OpAsmParser &parser, AffineMap map, OperationState &state);
void printMapOperands(OpAsmPrinter &p, AffineMap map, ValueRange operands);

/// Checks that there is an operand for each dimension and symbol of `map`, and that it is a valid one.
LogicalResult verifyMapOperands(Operation *op, AffineMap map, ValueRange operands);

/// The top level of a function is where symbols come from, so inlining it into a loop can take them away.
struct AffineInlining : AlwaysInlinable {
  using AlwaysInlinable::AlwaysInlinable;
  using AlwaysInlinable::isLegalToInline;
  bool isLegalToInline(Operation *op, Region *dest, bool wouldBeCloned, IRMapping &mapping) const override;
};

} // namespace minir::affine
