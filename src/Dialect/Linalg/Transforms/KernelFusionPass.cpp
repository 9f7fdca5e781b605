// --linalg-fuse-kernels: a few greedy runs, each with a little more freedom than the last.
#include "Dialect/Linalg/Transforms/ExplainFusion.h"
#include "Dialect/Linalg/Transforms/Fusion.h"
#include "Dialect/Linalg/Transforms/KernelFusion.h"
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Dialect/Tensor/Transforms/Transforms.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/CSE.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir {
namespace linalg {

static bool splitsOffUnitDim(tensor::ReassociativeReshapeOp reshape) {
  RankedTensorType from = reshape.getSrcType(), to = reshape.getResultType();
  return count(from.getShape(), 1) != count(to.getShape(), 1);
}

Refusal whyReshapeIsNoObstacle(OpOperand *use) {
  ReshapeBesideOp pair(use);
  if (!isa<GenericOp>(pair.op))
    return "the op keeps its name";
  bool wouldExpand = isa<tensor::ExpandShapeOp>(pair.reshape) != (use->getOwner() == pair.op);
  if (wouldExpand && splitsOffUnitDim(pair.reshape))
    return "the op would get a loop of extent 1, only to drop it again";
  // With several dynamic sizes, the loops around a value with several uses could be split for ever.
  if (!pair.reshape.getResultType().hasStaticShape() && !use->get().getDefiningOp()->hasOneUse())
    return kSeveralUses;
  auto producer = pair.reshape.getOperand().getDefiningOp<GenericOp>();
  auto isGenericInput = [](OpOperand &each) {
    auto consumer = dyn_cast<GenericOp>(each.getOwner());
    return consumer && consumer.isDpsInput(&each);
  };
  bool feedsGeneric =
      use->getOwner() == pair.op ? isGenericInput(*use) : any_of(pair.reshape->getUses(), isGenericInput);
  if (!producer || !feedsGeneric ||
      !producer.getIndexingMapMatchingResult(cast<OpResult>(pair.reshape.getOperand())).isPermutation())
    return "the reshape does not stand between two ops that could fuse";
  return nullptr;
}

namespace {

/// For the one direction that moves a reshape on this side of the op.
Refusal whyReshapeCannotMove(OpOperand *use) {
  ControlFusionFn always = [](OpOperand *) { return true; };
  bool isAfterOp = !isa<LinalgOp>(use->getOwner());
  return isa<tensor::ExpandShapeOp>(ReshapeBesideOp(use).reshape) == isAfterOp ? whyNotExpanded(use, always)
                                                                               : whyNotCollapsed(use, always);
}

/// The two directions of reshapes undo each other, and sharing could take a producer from a consumer that
/// would have made it disappear. So each has a run of its own.
enum class Phase { Prepare, Expand, Collapse, Share };

RewritePatternSet getKernelPatterns(MLIRContext *context, Phase phase, const FusionCostModel &isWorthIt) {
  RewritePatternSet patterns(context);
  populateKernelPreparationPatterns(patterns);
  if (phase != Phase::Prepare)
    populateKernelFusionPatterns(patterns, isWorthIt, /*sharing=*/phase == Phase::Share);
  patterns.add(foldFillIntoGeneric, "FoldFillWithGenericOp");
  patterns.add(foldConstantIntoGeneric, "FoldScalarOrSplatConstant");
  patterns.add(removeOutsDependencyUpToCasts, "RemoveOutsDependency");
  populateEraseUnusedOperandsAndResultsPatterns(patterns);

  ControlFusionFn unblocksFusion = [](OpOperand *use) {
    return !isa<tensor::PadOp>(use->getOwner()) && !whyReshapeIsNoObstacle(use);
  };
  if (phase == Phase::Expand) {
    populateFoldReshapeOpsByExpansionPatterns(patterns, unblocksFusion);
    tensor::populateBubbleUpExpandShapePatterns(patterns);
  } else if (phase == Phase::Collapse) {
    populateFoldReshapeOpsByCollapsingPatterns(patterns, unblocksFusion);
  }

  for (auto *addCanonicalizations :
       {affine::AffineApplyOp::getCanonicalizationPatterns, GenericOp::getCanonicalizationPatterns,
        FillOp::getCanonicalizationPatterns, tensor::CastOp::getCanonicalizationPatterns,
        tensor::CollapseShapeOp::getCanonicalizationPatterns, tensor::DimOp::getCanonicalizationPatterns,
        tensor::EmptyOp::getCanonicalizationPatterns, tensor::ExpandShapeOp::getCanonicalizationPatterns})
    addCanonicalizations(patterns, context);
  context->getLoadedDialect<LinalgDialect>()->getCanonicalizationPatterns(patterns);
  return patterns;
}

struct LinalgKernelFusion : PassWrapper<LinalgKernelFusion, OperationPass<>> {
  explicit LinalgKernelFusion(FusionCostModel isWorthIt) : isWorthIt(std::move(isWorthIt)) {}
  StringRef getName() const override { return "LinalgKernelFusionPass"; }
  StringRef getArgument() const override { return "linalg-fuse-kernels"; }
  StringRef getDescription() const override {
    return "Fuse structured ops where a cost model says that it pays";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, LinalgDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    DominanceInfo dominance;
    for (Phase phase : {Phase::Prepare, Phase::Expand, Phase::Collapse, Phase::Share}) {
      if (rewriteGreedily(getOperation(), getKernelPatterns(&getContext(), phase, isWorthIt),
                          GreedyRewriteConfig().setUseTopDownTraversal()) == GreedyOutcome::Error)
        return signalPassFailure();
      dominance.invalidate();
      eliminateCommonSubExpressions(rewriter, dominance, getOperation());
    }
  }

  bool explain(Operation *root, Explanations &explanations) override {
    auto whyReshapeStays = [](OpOperand *use) {
      if (Refusal reason = whyReshapeIsNoObstacle(use))
        return reason;
      return whyReshapeCannotMove(use);
    };
    explainFusion(
        root, explanations, [&](OpOperand *use) { return whyKernelsStayApart(use, isWorthIt); },
        whyReshapeStays);
    return true;
  }

  FusionCostModel isWorthIt;
};

} // namespace
} // namespace linalg

std::unique_ptr<Pass> createLinalgKernelFusionPass(linalg::FusionCostModel isWorthIt) {
  return std::make_unique<linalg::LinalgKernelFusion>(std::move(isWorthIt));
}

} // namespace minir
