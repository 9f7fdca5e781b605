// The affine passes: their options, the loops that they choose, and their reasons for --explain.
#include "Dialect/Affine/Transforms/OverlapTest.h"
#include "Dialect/Affine/Transforms/Unroll.h"
#include "minir/Dialect/Affine/Passes.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Support/STLExtras.h"

namespace minir::affine {
namespace {

/// A pass that notes what it leaves undone, since its own output no longer shows what it tried.
struct AffinePass : OperationPass<> {
  using OperationPass::OperationPass;
  void getDependentDialects(DialectRegistry &registry) const override { registry.insert<AffineDialect>(); }
  LogicalResult initialize(MLIRContext *) override {
    notes.clear();
    return success();
  }

  /// `what` is a literal.
  void note(const char *what, Operation *where, const Obstacle &obstacle) {
    notes.push_back({what, obstacle.reason, where->getLoc(), {}});
    for (Operation *op : {obstacle.first, obstacle.second == obstacle.first ? nullptr : obstacle.second})
      if (op)
        notes.back().ops.emplace_back(op->getLoc(), op->getName());
  }

  bool explain(Operation *, Explanations &explanations) override {
    DenseSet<std::pair<const void *, const char *>> told;
    for (const Note &each : notes) {
      if (!told.insert({each.loc.getAsOpaquePointer(), each.reason}).second)
        continue;
      InFlightDiagnostic remark = explanations.add(each.loc, each.what, each.reason);
      for (auto [loc, name] : each.ops)
        remark.attachNote(loc) << "see this '" << name << "'";
    }
    notes.clear();
    return true;
  }

private:
  struct Note {
    const char *what, *reason;
    Location loc;
    SmallVector<std::pair<Location, OperationName>, 2> ops;
  };
  SmallVector<Note, 0> notes;
};

/// A pass that reorders iterations, and so asks whether the memrefs that a function is given overlap.
struct ReorderingPass : AffinePass {
  using AffinePass::AffinePass;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<AffineDialect, cf::ControlFlowDialect, memref::MemRefDialect>();
  }

  /// Has `transform` work on each block of each function, and on those outside functions.
  void transformBlocks(function_ref<void(Block &)> transform) {
    readCalls();
    if (!isa<FunctionOpInterface>(getOperation()))
      for (Block &block : getOperation()->getBlocks())
        transform(block);
    getOperation()->walk([&](FunctionOpInterface function) {
      transformBehindOverlapTest(function, aliases, /*mayAddTest=*/!distinctArguments, transform);
    });
  }

  /// On functions, the pass runs on each in turn. It reads the calls of their module at the first.
  void readCalls() {
    Operation *op = getOperation(), *module = op;
    while (!module->hasTrait<OpTrait::SymbolTable>() && module->getParentOp())
      module = module->getParentOp();
    Operation *earlier = op->getPrevNode();
    while (earlier && earlier->getName() != op->getName())
      earlier = earlier->getPrevNode();
    if (!earlier || module != analysedModule)
      aliases = distinctArguments ? BufferAliases::assumingDistinctArguments(module)
                                  : BufferAliases::fromCalls(module);
    analysedModule = module;
    aliases.reset();
  }

  Option<bool> distinctArguments{
      *this, "assume-distinct-arguments",
      cl::desc("Take memref arguments not to overlap, as MLIR does, unless a call shows that they may")};
  BufferAliases aliases;
  Operation *analysedModule = nullptr;
};

struct AffineLoopUnroll : PassWrapper<AffineLoopUnroll, AffinePass> {
  StringRef getName() const override { return "AffineLoopUnroll"; }
  StringRef getArgument() const override { return "affine-loop-unroll"; }
  StringRef getDescription() const override { return "Unroll the innermost affine loops"; }

  void runOnOperation() override {
    if (full && fullThreshold.hasValue()) {
      getOperation()->walk([&](AffineForOp loop) {
        if (getConstantTripCount(loop).value_or(UINT64_MAX) <= fullThreshold)
          (void)unroll(loop);
      });
      return;
    }
    bool changed = true;
    for (unsigned round = 0; changed && round < numRounds; ++round) {
      changed = false;
      for (AffineForOp loop : getInnermostLoops())
        changed |= succeeded(unroll(loop));
    }
  }

  SmallVector<AffineForOp> getInnermostLoops() {
    // A loop is visited just after those in it.
    SmallVector<AffineForOp> loops;
    getOperation()->walk([&](AffineForOp loop) {
      if (loops.empty() || !loop->isAncestor(loops.back()))
        loops.push_back(loop);
    });
    return loops;
  }

  LogicalResult unroll(AffineForOp loop) {
    uint64_t times = getFactor ? getFactor(loop) : factor;
    std::optional<uint64_t> tripCount = getConstantTripCount(loop);
    bool isFull = full || (cleanUp && times > 1 && getLargestDivisorOfTripCount(loop) % times != 0);
    if (tripCount && (isFull || (upToFactor && *tripCount < times)))
      times = *tripCount;
    Obstacle obstacle = whyNotUnrolled(loop, times);
    if (isFull && !tripCount)
      obstacle = {"the number of iterations is not a constant"};
    else if (tripCount == 0)
      obstacle = {"it never runs"};
    if (!obstacle)
      return unrollLoop(loop, times, nullptr, orderedBounds);
    note("loop not unrolled", loop, obstacle);
    return failure();
  }

  Option<unsigned> factor{*this, "unroll-factor", cl::desc("How many iterations become one"), cl::init(4)};
  Option<bool> upToFactor{*this, "unroll-up-to-factor", cl::desc("Unroll shorter loops too, fully")};
  Option<bool> full{*this, "unroll-full",
                    cl::desc("Leave no loop where the number of iterations is a constant")};
  Option<unsigned> numRounds{*this, "unroll-num-reps", cl::desc("How often to do it"), cl::init(1)};
  Option<unsigned> fullThreshold{
      *this, "unroll-full-threshold",
      cl::desc("With unroll-full: all loops, outer ones too, of at most so many iterations"), cl::init(1)};
  Option<bool> cleanUp{*this, "cleanup-unroll", cl::desc("Unroll fully where iterations would be left over")};
  Option<bool> orderedBounds{*this, "assume-ordered-bounds",
                             cl::desc("Take no upper bound to be below its lower bound, as MLIR does")};
  Function<unsigned(AffineForOp)> getFactor;
};

struct AffineLoopTiling : PassWrapper<AffineLoopTiling, ReorderingPass> {
  StringRef getName() const override { return "AffineLoopTiling"; }
  StringRef getArgument() const override { return "affine-loop-tile"; }
  StringRef getDescription() const override { return "Tile nests of affine loops, as deep as is safe"; }

  void runOnOperation() override {
    if (is_contained(tileSizes, 0u)) {
      getOperation()->emitError("affine-loop-tile needs tile sizes that are positive");
      return signalPassFailure();
    }
    transformBlocks([&](Block &block) {
      SmallVector<AffineForOp> roots;
      block.walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (auto loop = dyn_cast<AffineForOp>(op))
          roots.push_back(loop);
        return isa<AffineForOp, FunctionOpInterface>(op) ? WalkResult::skip() : WalkResult::advance();
      });
      for (AffineForOp root : roots)
        tile(root);
    });
  }

  void tile(AffineForOp root) {
    SmallVector<AffineForOp> band;
    getPerfectlyNestedLoops(band, root);
    // The band is cut at the first loop that may not join those around it.
    auto [depth, obstacle] = findTilableDepth(band, aliases);
    if (obstacle)
      note("loop not tiled", band[depth], obstacle);
    band.resize(depth);
    if (band.empty())
      return;
    if (failed(tilePerfectlyNested(band, chooseSizes(band))))
      note("loop not tiled", root, {"a step or a bound would overflow"});
    else if (separate)
      separateFullTiles(band);
  }

  SmallVector<unsigned> chooseSizes(ArrayRef<AffineForOp> band) {
    constexpr unsigned kDefaultSize = 4;
    if (tileSize != 0)
      return SmallVector<unsigned>(band.size(), tileSize);
    SmallVector<unsigned> sizes(tileSizes.begin(), tileSizes.end());
    sizes.resize(band.size(), sizes.empty() ? fitToCache(band) : kDefaultSize);
    return sizes;
  }

  /// The largest power of two for which a tile of each memref fits in the cache.
  unsigned fitToCache(ArrayRef<AffineForOp> band) {
    constexpr unsigned kMaxSize = 1024;
    DenseSet<Value> memrefs;
    band[0].walk([&](AffineAccessOp access) { memrefs.insert(access.getMemRef()); });
    auto getBytes = [&](unsigned size) {
      double total = 0;
      for (Value memref : memrefs) {
        auto type = cast<MemRefType>(memref.getType());
        double bytes =
            type.getElementType().isIntOrFloat() ? divideCeil(type.getElementTypeBitWidth(), 8) : 8;
        for (size_t dim = 0; dim < std::min<size_t>(type.getRank(), band.size()); ++dim)
          bytes *= size;
        total += bytes;
      }
      return total;
    };
    unsigned size = kMaxSize;
    while (size > 1 && getBytes(size) > cacheKiB * 1024.0)
      size /= 2;
    return size;
  }

  Option<uint64_t> cacheKiB{*this, "cache-size",
                            cl::desc("The KiB that a tile may touch, if no size is given"), cl::init(512)};
  Option<bool> separate{*this, "separate", cl::desc("Give full tiles loops of their own, without a min")};
  Option<unsigned> tileSize{*this, "tile-size", cl::desc("The size for all loops")};
  ListOption<unsigned> tileSizes{*this, "tile-sizes",
                                 cl::desc("A size for each loop from the outermost in, and then 4")};
};

struct AffineLoopFusion : PassWrapper<AffineLoopFusion, ReorderingPass> {
  StringRef getName() const override { return "AffineLoopFusion"; }
  StringRef getArgument() const override { return "affine-loop-fusion"; }
  StringRef getDescription() const override { return "Fuse affine loops that share a buffer"; }

  void runOnOperation() override {
    transformBlocks([&](Block &block) {
      fuseAffineLoops(block, aliases, mode, maximal, [&](Operation *loop, const Obstacle &obstacle) {
        note("loop not fused with an earlier one", loop, obstacle);
      });
    });
  }

  Option<bool> maximal{*this, "maximal",
                       cl::desc("Fuse loops however much their numbers of iterations differ")};
  Option<FusionMode> mode{
      *this, "mode", cl::desc("Which loops to fuse"), cl::init(FusionMode::Greedy),
      cl::values(clEnumValN(FusionMode::Greedy, "greedy", "both kinds"),
                 clEnumValN(FusionMode::ProducerConsumer, "producer", "one writes what the other uses"),
                 clEnumValN(FusionMode::Sibling, "sibling", "both read one buffer"))};
  // These are limits on what MLIR's pass does and this one never does.
  Option<double> tolerance{*this, "compute-tolerance", cl::desc("No effect: nothing is computed twice")};
  Option<unsigned> fastSpace{*this, "fast-mem-space", cl::desc("No effect: no buffer is made")};
  Option<uint64_t> localThreshold{*this, "local-buf-threshold", cl::desc("No effect: no buffer is made")};
};

struct AffineScalarReplacement : PassWrapper<AffineScalarReplacement, AffinePass> {
  StringRef getName() const override { return "AffineScalarReplacement"; }
  StringRef getArgument() const override { return "affine-scalrep"; }
  StringRef getDescription() const override {
    return "Replace affine loads by values that are already at hand";
  }

  void runOnOperation() override {
    affineScalarReplace(getOperation(), [&](Operation *load, const Obstacle &obstacle) {
      note("load not replaced", load, obstacle);
    });
  }
};

} // namespace

std::unique_ptr<Pass> createLoopUnrollPass(int unrollFactor, bool unrollUpToFactor, bool unrollFull,
                                           Function<unsigned(AffineForOp)> getUnrollFactor) {
  auto pass = std::make_unique<AffineLoopUnroll>();
  if (unrollFactor >= 0)
    pass->factor = unrollFactor;
  pass->upToFactor = unrollUpToFactor;
  pass->full = unrollFull;
  pass->getFactor = std::move(getUnrollFactor);
  return pass;
}

std::unique_ptr<Pass> createLoopTilingPass(uint64_t cacheSizeBytes) {
  auto pass = std::make_unique<AffineLoopTiling>();
  pass->cacheKiB = cacheSizeBytes / 1024;
  return pass;
}

std::unique_ptr<Pass> createLoopFusionPass(unsigned, uint64_t, bool maximalFusion, FusionMode mode) {
  auto pass = std::make_unique<AffineLoopFusion>();
  pass->maximal = maximalFusion;
  pass->mode = mode;
  return pass;
}

std::unique_ptr<Pass> createAffineScalarReplacementPass() {
  return std::make_unique<AffineScalarReplacement>();
}

void registerAffinePasses() {
  PassRegistration<AffineLoopUnroll>();
  PassRegistration<AffineLoopTiling>();
  PassRegistration<AffineLoopFusion>();
  PassRegistration<AffineScalarReplacement>();
}

} // namespace minir::affine
