// --linalg-fuse-elementwise-ops, and the passes that run one group of reshape patterns.
#include "Dialect/Linalg/Transforms/ExplainFusion.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Tensor/Transforms/Transforms.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir {
namespace linalg {
namespace {

using Reshapes = LinalgElementwiseOpFusionPassOptions::Reshapes;

/// Fusing leaves index arithmetic, unused operands and pairs of reshapes behind, which would block the next
/// fusion.
void addCleanUpPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  for (StringRef op : {"affine.apply", "linalg.generic", "tensor.expand_shape", "tensor.collapse_shape"})
    OperationName(op, context).getCanonicalizationPatterns(patterns, context);
  context->getOrLoadDialect<LinalgDialect>()->getCanonicalizationPatterns(patterns);
}

/// All have the same benefit, so this order is their priority.
RewritePatternSet getFusionPatterns(MLIRContext *context, Reshapes direction) {
  ControlFusionFn control = [](OpOperand *use) { return !whyDefaultControlRefuses(use); };
  RewritePatternSet patterns(context);
  populateElementwiseOpsFusionPatterns(patterns, control);
  if (direction == Reshapes::Expand) {
    populateFoldReshapeOpsByExpansionPatterns(patterns, control);
    tensor::populateBubbleUpExpandShapePatterns(patterns);
  } else if (direction == Reshapes::Collapse) {
    populateFoldReshapeOpsByCollapsingPatterns(patterns, control);
  }
  addCleanUpPatterns(patterns);
  populateConstantFoldLinalgOperations(patterns, control);
  return patterns;
}

struct LinalgPass : OperationPass<> {
  using OperationPass::OperationPass;
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, LinalgDialect, tensor::TensorDialect>();
  }
};

struct LinalgElementwiseOpFusion : PassWrapper<LinalgElementwiseOpFusion, LinalgPass> {
  StringRef getName() const override { return "LinalgElementwiseOpFusionPass"; }
  StringRef getArgument() const override { return "linalg-fuse-elementwise-ops"; }
  StringRef getDescription() const override {
    return "Fuse elementwise ops on tensors, and move reshapes aside";
  }

  LogicalResult initialize(MLIRContext *context) override {
    phases.clear();
    if (reshapes == Reshapes::Both)
      phases.emplace_back(getFusionPatterns(context, Reshapes::Expand));
    phases.emplace_back(
        getFusionPatterns(context, reshapes == Reshapes::Both ? Reshapes::Collapse : Reshapes(reshapes)));
    return success();
  }

  void runOnOperation() override {
    for (const FrozenRewritePatternSet &patterns : phases)
      if (rewriteGreedily(getOperation(), patterns, GreedyRewriteConfig().setUseTopDownTraversal()) ==
          GreedyOutcome::Error)
        return signalPassFailure();
  }

  bool explain(Operation *root, Explanations &explanations) override {
    ControlFusionFn control = [](OpOperand *use) { return !whyDefaultControlRefuses(use); };
    auto whyReshapeStays = [&](OpOperand *use) {
      if (reshapes == Reshapes::None)
        return "the option reshapes=none leaves all reshapes";
      return reshapes == Reshapes::Expand ? whyExpansionLeaves(use, control)
                                          : whyCollapsingLeaves(use, control);
    };
    explainFusion(
        root, explanations, [&](OpOperand *use) { return whyElementwisePatternsLeave(use, control); },
        whyReshapeStays);
    return true;
  }

  Option<Reshapes> reshapes{
      *this, "reshapes", cl::desc("Which way to move reshapes"), cl::init(Reshapes::Expand),
      cl::values(clEnumValN(Reshapes::Expand, "expand", "raise the rank of ops, as MLIR does"),
                 clEnumValN(Reshapes::Collapse, "collapse", "lower the rank of ops"),
                 clEnumValN(Reshapes::Both, "both", "expand, then collapse"),
                 clEnumValN(Reshapes::None, "none", "leave them"))};
  SmallVector<FrozenRewritePatternSet, 2> phases;
};

template <bool Expands> struct FoldReshapes : PassWrapper<FoldReshapes<Expands>, LinalgPass> {
  StringRef getName() const override {
    return Expands ? "FoldReshapesByExpansion" : "FoldReshapesByCollapsing";
  }
  StringRef getArgument() const override {
    return Expands ? "linalg-fold-reshapes-by-expansion" : "linalg-fold-reshapes-by-collapsing";
  }
  StringRef getDescription() const override {
    return Expands ? "Move reshapes by splitting the loops of ops"
                   : "Move reshapes by merging the loops of ops";
  }

  void runOnOperation() override {
    RewritePatternSet patterns(&this->getContext());
    auto *populate =
        Expands ? populateFoldReshapeOpsByExpansionPatterns : populateFoldReshapeOpsByCollapsingPatterns;
    populate(patterns, [](OpOperand *) { return true; });
    if (rewriteGreedily(this->getOperation(), std::move(patterns)) == GreedyOutcome::Error)
      this->signalPassFailure();
  }

  bool explain(Operation *root, Explanations &explanations) override {
    ControlFusionFn always = [](OpOperand *) { return true; };
    auto *whyReshapeStays = Expands ? whyExpansionLeaves : whyCollapsingLeaves;
    explainFusion(
        root, explanations, [](OpOperand *) { return "this pass only moves reshapes"; },
        [&](OpOperand *use) { return whyReshapeStays(use, always); });
    return true;
  }
};

} // namespace
} // namespace linalg

std::unique_ptr<Pass> createLinalgElementwiseOpFusionPass(LinalgElementwiseOpFusionPassOptions options) {
  auto pass = std::make_unique<linalg::LinalgElementwiseOpFusion>();
  pass->reshapes = options.reshapes;
  return pass;
}

std::unique_ptr<Pass> createLinalgFoldReshapesByExpansionPass() {
  return std::make_unique<linalg::FoldReshapes<true>>();
}
std::unique_ptr<Pass> createLinalgFoldReshapesByCollapsingPass() {
  return std::make_unique<linalg::FoldReshapes<false>>();
}

void registerLinalgPasses() {
  registerPass(createConvertLinalgToAffineLoopsPass);
  registerPass(createLinalgGeneralizeNamedOpsPass);
  registerPass([] { return createLinalgElementwiseOpFusionPass(); });
  registerPass([] { return createLinalgKernelFusionPass(); });
  registerPass(createLinalgFoldReshapesByExpansionPass);
  registerPass(createLinalgFoldReshapesByCollapsingPass);
}

} // namespace minir
