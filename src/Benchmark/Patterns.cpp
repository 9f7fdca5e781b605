// A benchmark of patterns: a module with many copies of a text, under the greedy driver.
#include "minir/Benchmark.h"

#include "minir/IR/Verifier.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Rewrite/RewriteObserver.h"

namespace minir::benchmark {
namespace {

struct RewriteCounter final : RewriteObserver {
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override {
    numPatterns += succeeded && step.kind == RewriteStep::Kind::Pattern;
    numFolds += succeeded && step.kind == RewriteStep::Kind::Fold;
    return success();
  }
  size_t numPatterns = 0, numFolds = 0;
};

} // namespace

void detail::measurePatterns(Suite &suite, StringRef name, StringRef text, testing::detail::Setup setup,
                             function_ref<void(RewritePatternSet &, GreedyRewriteConfig &)> populate) {
  constexpr size_t kNumOps = 100'000;
  MLIRContext context;
  context.allowUnregisteredDialects();
  registerAllDialects(context);
  context.loadAllAvailableDialects();
  setup(context);
  RewritePatternSet patterns(&context);
  GreedyRewriteConfig config;
  populate(patterns, config);
  bool hasPatterns = !patterns.getNativePatterns().empty();
  FrozenRewritePatternSet frozen(std::move(patterns));

  suite.measure(name, [&](Round &round) {
    OwningOpRef<ModuleOp> sample = parseSourceString<ModuleOp>(text, &context, name);
    round.require(bool(sample), "the text is not valid IR");
    if (!sample)
      return;
    size_t numOps = 0;
    sample->walk([&](Operation *) { ++numOps; });
    size_t numCopies = divideCeil(kNumOps, numOps);

    // Each copy is a module of its own, so that their symbols do not clash.
    sample->getOperation()->removeAttr("sym_name");
    OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
    for (size_t i = 0; i < numCopies; ++i)
      module->push_back(sample->clone());
    round.time([&] {
      round.require(succeeded(applyPatternsGreedily(*module, frozen, config)),
                    "the patterns do not converge");
    });
    round.require(succeeded(verify(*module)), "the patterns leave invalid IR");

    // Counting slows the driver, so it has a run of its own.
    RewriteCounter counter;
    (void)applyPatternsGreedily(*sample, frozen, GreedyRewriteConfig(config).addObserver(&counter));
    size_t count = hasPatterns ? counter.numPatterns : counter.numFolds;
    round.require(counter.numPatterns + counter.numFolds > 0, "no pattern or fold applies");
    round.require(count > 0,
                  "none of the patterns applies, only the driver's folds; if those get there first, "
                  "pass GreedyRewriteConfig().enableFolding(false)");
    round.ops = numOps * numCopies;
    round.rewrites = count * numCopies;
  });
}

} // namespace minir::benchmark
