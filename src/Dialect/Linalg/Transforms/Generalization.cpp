// Turns structured ops into linalg.generic, which is all that fusion works on.
//
// Every structured op has a body already, so the generic takes it over and only spells out the maps and
// loops.

#include "Dialect/Linalg/Transforms/Bodies.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir {
namespace linalg {

FailureOr<GenericOp> generalizeNamedOp(RewriterBase &rewriter, LinalgOp op) {
  if (isa<GenericOp>(op))
    return rewriter.notifyMatchFailure(op, "it is a generic already");
  if (isa<MapOp>(op))
    return rewriter.notifyMatchFailure(op, "the body of a map has no argument for its init");
  return replaceWithGeneric(rewriter, op);
}

namespace {

struct GeneralizeNamedOpsPass : PassWrapper<GeneralizeNamedOpsPass, OperationPass<>> {
  StringRef getName() const override { return "LinalgGeneralizeNamedOpsPass"; }
  StringRef getArgument() const override { return "linalg-generalize-named-ops"; }
  StringRef getDescription() const override { return "Turn named linalg ops into linalg.generic"; }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add([](LinalgOp op,
                    PatternRewriter &rewriter) -> LogicalResult { return generalizeNamedOp(rewriter, op); },
                 "LinalgGeneralizationPattern");
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};

} // namespace
} // namespace linalg

std::unique_ptr<Pass> createLinalgGeneralizeNamedOpsPass() {
  return std::make_unique<linalg::GeneralizeNamedOpsPass>();
}

} // namespace minir
