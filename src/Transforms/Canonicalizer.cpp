// --canonicalize: the greedy driver with every pattern that the loaded dialects and their ops offer.
#include "minir/Transforms/Passes.h"

namespace minir {

void populateCanonicalizationPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (OperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
}

namespace {

struct Canonicalizer : PassWrapper<Canonicalizer, OperationPass<>> {
  using Level = GreedySimplifyRegionLevel;

  StringRef getName() const override { return "Canonicalizer"; }
  StringRef getArgument() const override { return "canonicalize"; }
  StringRef getDescription() const override { return "Fold ops and bring them to their simplest form"; }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet all(context);
    populateCanonicalizationPatterns(all);
    patterns = FrozenRewritePatternSet(std::move(all), disabledPatterns, enabledPatterns);
    return success();
  }

  void runOnOperation() override {
    config.setUseTopDownTraversal(topDown).setRegionSimplificationLevel(regionSimplify);
    config.setMaxIterations(maxIterations).setMaxNumRewrites(maxNumRewrites);
    GreedyOutcome outcome = rewriteGreedily(getOperation(), patterns, config);
    if (outcome == GreedyOutcome::LimitReached && testConvergence)
      getOperation()->emitError() << "canonicalization did not converge in " << int64_t(maxIterations)
                                  << " iterations";
    if (outcome == GreedyOutcome::Error || (outcome == GreedyOutcome::LimitReached && testConvergence))
      signalPassFailure();
  }

  Option<bool> topDown{*this, "top-down", cl::desc("Visit ops from first to last"), cl::init(true)};
  Option<Level> regionSimplify{*this, "region-simplify", cl::desc("How far to simplify control flow"),
                               cl::init(Level::Normal),
                               cl::values(clEnumValN(Level::Disabled, "disabled", "not at all"),
                                          clEnumValN(Level::Normal, "normal", "erase what is dead"),
                                          clEnumValN(Level::Aggressive, "aggressive", "also merge blocks"))};
  Option<int64_t> maxIterations{*this, "max-iterations", cl::desc("Most sweeps over the IR, or -1"),
                                cl::init(10)};
  Option<int64_t> maxNumRewrites{*this, "max-num-rewrites", cl::desc("Most rewrites in a sweep, or -1"),
                                 cl::init(-1)};
  Option<bool> testConvergence{*this, "test-convergence", cl::desc("Fail if a limit is reached"),
                               cl::init(false)};
  ListOption<std::string> disabledPatterns{*this, "disable-patterns",
                                           cl::desc("Names or labels to leave out")};
  ListOption<std::string> enabledPatterns{*this, "enable-patterns",
                                          cl::desc("The only names or labels to use")};

  GreedyRewriteConfig config;
  FrozenRewritePatternSet patterns;
};

} // namespace

std::unique_ptr<Pass> createCanonicalizerPass() { return std::make_unique<Canonicalizer>(); }

std::unique_ptr<Pass> createCanonicalizerPass(const GreedyRewriteConfig &config,
                                              ArrayRef<std::string> disabledPatterns,
                                              ArrayRef<std::string> enabledPatterns) {
  auto pass = std::make_unique<Canonicalizer>();
  pass->config = config;
  pass->topDown = config.getUseTopDownTraversal();
  pass->regionSimplify = config.getRegionSimplificationLevel();
  pass->maxIterations = config.getMaxIterations();
  pass->maxNumRewrites = config.getMaxNumRewrites();
  pass->disabledPatterns = disabledPatterns;
  pass->enabledPatterns = enabledPatterns;
  return pass;
}

} // namespace minir
