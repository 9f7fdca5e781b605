// The way from tensors to loops, as passes.
#include "Lowering/Models/Models.h"
#include "Lowering/Schedule/Schedule.h"
#include "minir/Conversion/AffineToStandard/AffineToStandard.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir {
namespace lowering {

void attachModel(OperationName name, TypeID interface, void (*attach)(OpInfo &)) {
  if (!name.getInfo().findInterface(interface))
    attach(const_cast<OpInfo &>(name.getInfo()));
}

void attachModel(StringRef opName, MLIRContext *context, TypeID interface, void (*attach)(OpInfo &)) {
  if (context->isOperationRegistered(opName))
    attachModel(OperationName(opName, context), interface, attach);
}

void attachModel(bool (*isWanted)(OperationName), MLIRContext *context, TypeID interface,
                 void (*attach)(OpInfo &)) {
  for (OperationName name : context->getRegisteredOperations())
    if (isWanted(name))
      attachModel(name, interface, attach);
}

static void attachAllModels(MLIRContext *context) {
  for (auto attach : {attachAffineModels, attachArithModels, attachBufferModels, attachLinalgModels,
                      attachMemRefModels, attachPackingModels, attachSCFModels, attachTensorModels})
    attach(context);
}

static void insertLoweredDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, buffer::BufferDialect, bufferization::BufferizationDialect,
                  cf::ControlFlowDialect, linalg::LinalgDialect, math::MathDialect, scf::SCFDialect,
                  tensor::TensorDialect>();
}

/// In a graph region an op may use its own result. That can be neither run nor lowered.
static LogicalResult checkOrdered(ModuleOp module) {
  auto check = [](Operation *op) -> WalkResult {
    for (Value operand : op->getOperands()) {
      Operation *maker = operand.getDefiningOp();
      Operation *beside = maker ? maker->getBlock()->findAncestorOpInBlock(*op) : nullptr;
      if (beside && maker->getBlock()->isEntryBlock() && !maker->isBeforeInBlock(beside))
        return LogicalResult(
            op->emitOpError("cannot be lowered, because it uses a value before its definition"));
    }
    return WalkResult::advance();
  };
  return failure(module.walk(check).wasInterrupted());
}

void LoweringPass::getDependentDialects(DialectRegistry &registry) const { insertLoweredDialects(registry); }

void LoweringPass::runOnOperation() {
  attachAllModels(&getContext());
  if (failed(checkOrdered(getOperation())) || failed(run(getOperation())))
    signalPassFailure();
}

bool worksOnTensors(Operation *op) {
  return any_of(op->getOperands(), isTensor) || any_of(op->getResults(), isTensor);
}

namespace {

struct LowerByInterface final : OpInterfaceRewritePattern<LowerableOpInterface> {
  LowerByInterface(MLIRContext *context) : Base(context) { setHasBoundedRewriteRecursion(); }
  LogicalResult matchAndRewrite(LowerableOpInterface op, PatternRewriter &rewriter) const override {
    return op.lower(rewriter);
  }
};

/// Nothing folds, because a fold may hide a fault that has yet to get its check.
LogicalResult rewriteAll(ModuleOp module, RewritePatternSet patterns, function_ref<bool(Operation *)> isDue) {
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([&](Operation *op) { return !isDue(op); });
  return applyFullConversion(
      module, target, std::move(patterns),
      {.foldingMode = DialectConversionFoldingMode::Never, .allowPatternRollback = false});
}

LogicalResult lowerUncheckedOps(ModuleOp module) {
  return lowerOps(module, [](Operation *op) {
    return !isa<RuntimeVerifiableOpInterface>(op) &&
           !(isa<BufferizableOpInterface>(op) && worksOnTensors(op));
  });
}

LogicalResult convertLinalgToLoops(ModuleOp module) {
  return lowerOps(module, [](Operation *op) { return isa<linalg::LinalgDialect>(op->getDialect()); });
}

/// affine.apply, min and max stay: they are one expression each.
LogicalResult lowerToLoops(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateAffineToStdConversionPatterns(patterns);
  patterns.add<LowerByInterface>(module.getContext());
  return rewriteAll(module, std::move(patterns), [](Operation *op) {
    bool isAffine = isa_and_present<affine::AffineDialect>(op->getDialect());
    return isa<LowerableOpInterface>(op) || (isAffine && !isa<affine::AffineMapOp>(op));
  });
}

/// Tries a pattern once on each op of its kind, which may stay as it is. If the pattern makes such ops,
/// `isCandidate` must refuse them.
template <class OpT, class Rewrite>
LogicalResult tryOnEach(Operation *root, Rewrite rewrite, StringRef name,
                        function_ref<bool(OpT)> isCandidate = nullptr) {
  RewritePatternSet patterns(root->getContext());
  patterns.add(rewrite, name);
  ConversionTarget target(*root->getContext());
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    bool isTried = isa<OpT>(op) && (!isCandidate || isCandidate(OpT(op)));
    return isTried ? std::optional<bool>() : true;
  });
  return applyPartialConversion(
      root, target, std::move(patterns),
      {.foldingMode = DialectConversionFoldingMode::Never, .allowPatternRollback = false});
}

/// A loop schedule. It notes what it refuses, since later passes turn those ops into loops all the same.
struct SchedulePass : OperationPass<ModuleOp> {
  using OperationPass::OperationPass;
  void getDependentDialects(DialectRegistry &registry) const override { insertLoweredDialects(registry); }
  LogicalResult initialize(MLIRContext *) override {
    refusals.clear();
    return success();
  }
  void runOnOperation() override {
    attachAllModels(&getContext());
    if (failed(checkOrdered(getOperation())) || failed(schedule()))
      signalPassFailure();
  }
  virtual LogicalResult schedule() = 0;

  ModuleOp getModule() { return getOperation(); }
  void refuse(Operation *op, const char *reason) { refusals.emplace_back(op->getLoc(), reason); }
  LogicalResult tryOnEachOp(function_ref<const char *(linalg::LinalgOp, PatternRewriter &)> apply,
                            StringRef name, function_ref<bool(linalg::LinalgOp)> isCandidate = nullptr) {
    auto rewrite = [&](linalg::LinalgOp op, PatternRewriter &rewriter) {
      const char *reason = apply(op, rewriter);
      if (!reason)
        return success();
      refuse(op, reason);
      return rewriter.notifyMatchFailure(op, reason);
    };
    return tryOnEach<linalg::LinalgOp>(getOperation(), rewrite, name, isCandidate);
  }

  /// Each schedule has reasons of its own, so the passes before this one are asked too.
  bool explain(Operation *, Explanations &explanations) override {
    for (auto [loc, reason] : refusals)
      explanations.add(loc, "not scheduled by --" + getArgument(), reason);
    refusals.clear();
    return false;
  }

private:
  SmallVector<std::pair<Location, const char *>, 0> refusals;
};

/// One without options.
struct PlainSchedulePass : PassWrapper<PlainSchedulePass, SchedulePass> {
  PlainSchedulePass(StringRef argument, LogicalResult (*run)(SchedulePass &), StringRef description)
      : argument(argument), description(description), run(run) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  LogicalResult schedule() override { return run(*this); }

  StringRef argument, description;
  LogicalResult (*run)(SchedulePass &);
};

struct TileForRegistersPass : PassWrapper<TileForRegistersPass, SchedulePass> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "linalg-tile-for-registers"; }
  StringRef getDescription() const override {
    return "Turn reductions that reuse their inputs into loops over small tiles";
  }
  LogicalResult schedule() override {
    if (vectorBytes != 16 && vectorBytes != 32 && vectorBytes != 64)
      return emitError(getOperation().getLoc()) << "vector-bytes must be 16, 32 or 64";
    auto tile = [&](linalg::LinalgOp op, PatternRewriter &rewriter) {
      return tileForRegisters(op, vectorBytes, rewriter);
    };
    return tryOnEachOp(tile, "TileForRegisters");
  }

  Option<unsigned> vectorBytes{*this, "vector-bytes", cl::desc("The size of the machine's vectors"),
                               cl::init(64)};
};

struct OneShotBufferizePass : PassWrapper<OneShotBufferizePass, OperationPass<ModuleOp>> {
  StringRef getName() const override { return "OneShotBufferizePass"; }
  StringRef getArgument() const override { return "one-shot-bufferize"; }
  StringRef getDescription() const override {
    return "Turn tensors into memrefs, under MLIR's name and options";
  }
  void getDependentDialects(DialectRegistry &registry) const override { insertLoweredDialects(registry); }
  void runOnOperation() override {
    attachAllModels(&getContext());
    if (failed(checkOrdered(getOperation())) ||
        failed(checkDestinations(getOperation(), /*argumentsToo=*/true)) ||
        failed(bufferize(getOperation(), {boundaries, allowUnknownOps})))
      signalPassFailure();
  }

  Option<bool> boundaries{*this, "bufferize-function-boundaries",
                          cl::desc("Also convert the signatures of functions"), cl::init(false)};
  Option<bool> allowUnknownOps{*this, "allow-unknown-ops",
                               cl::desc("Let ops that cannot be bufferized keep their tensors"),
                               cl::init(false)};
  // These name what minir always does.
  enum class Layout { Identity };
  Option<Layout> boundaryLayout{
      *this, "function-boundary-type-conversion", cl::desc("The layout of memrefs in signatures"),
      cl::init(Layout::Identity),
      cl::values(clEnumValN(Layout::Identity, "identity-layout-map", "contiguous"))};
  Option<Layout> unknownLayout{*this, "unknown-type-conversion",
                               cl::desc("The layout of memrefs around ops that keep their tensors"),
                               cl::init(Layout::Identity),
                               cl::values(clEnumValN(Layout::Identity, "identity-layout-map", "contiguous"))};
  Option<bool> loopsAllocate{*this, "allow-return-allocs-from-loops",
                             cl::desc("Has no effect: a loop may always yield a new buffer"),
                             cl::init(false)};
};

} // namespace

LogicalResult lowerOps(ModuleOp module, function_ref<bool(Operation *)> isDue) {
  RewritePatternSet patterns(module.getContext());
  patterns.add<LowerByInterface>(module.getContext());
  return rewriteAll(module, std::move(patterns),
                    [&](Operation *op) { return isa<LowerableOpInterface>(op) && isDue(op); });
}

} // namespace lowering

std::unique_ptr<Pass> createFastMathPass() {
  return std::make_unique<lowering::LoweringPass>("fast-math", lowering::allowFastMath,
                                                  "Let float ops be regrouped, contracted and approximated");
}

std::unique_ptr<Pass> createLowerUncheckedOpsPass() {
  return std::make_unique<lowering::LoweringPass>("lower-unchecked-ops", lowering::lowerUncheckedOps,
                                                  "Lower the ops that have no run-time checks of their own");
}

std::unique_ptr<Pass> createConvertElementwiseToLinalgPass() {
  return std::make_unique<lowering::LoweringPass>("convert-elementwise-to-linalg",
                                                  lowering::convertElementwiseToLinalg,
                                                  "Turn arith and math ops on tensors into linalg.generic");
}

std::unique_ptr<Pass> createGenerateRuntimeVerificationPass() {
  return std::make_unique<lowering::LoweringPass>(
      "generate-runtime-verification", lowering::insertRuntimeChecks,
      "Assert that dynamic sizes match and subscripts are in bounds");
}

std::unique_ptr<Pass> createBufferizePass() {
  auto run = [](ModuleOp module) {
    return failure(failed(lowering::checkDestinations(module, /*argumentsToo=*/false)) ||
                   failed(lowering::bufferize(module, {.bufferizeFunctionBoundaries = true})));
  };
  return std::make_unique<lowering::LoweringPass>(
      "bufferize", run, "Turn tensors into memrefs, and free each after its last use");
}

std::unique_ptr<Pass> bufferization::createOneShotBufferizePass(OneShotBufferizePassOptions options) {
  auto pass = std::make_unique<lowering::OneShotBufferizePass>();
  pass->boundaries = options.bufferizeFunctionBoundaries;
  pass->allowUnknownOps = options.allowUnknownOps;
  return pass;
}

std::unique_ptr<Pass> createLinalgTileForRegistersPass(unsigned vectorBytes) {
  auto pass = std::make_unique<lowering::TileForRegistersPass>();
  pass->vectorBytes = vectorBytes;
  return pass;
}

std::unique_ptr<Pass> createLinalgDistributeReductionsPass() {
  auto run = [](lowering::SchedulePass &pass) {
    return pass.tryOnEachOp(lowering::distributeReduction, "DistributeReduction", [](linalg::LinalgOp op) {
      return isa<linalg::GenericOp>(op) && op.getNumDpsInits() > 1;
    });
  };
  return std::make_unique<lowering::PlainSchedulePass>(
      "linalg-distribute-reductions", run, "Part sums that keep their order from elementwise results");
}

std::unique_ptr<Pass> createLinalgTileAndFusePass() {
  auto run = [](lowering::SchedulePass &pass) {
    lowering::tileAndFuse(pass.getModule(),
                          [&](Operation *op, const char *reason) { pass.refuse(op, reason); });
    return success();
  };
  return std::make_unique<lowering::PlainSchedulePass>(
      "linalg-tile-and-fuse", run, "Let the ops around a reduction take turns on a few rows at a time");
}

std::unique_ptr<Pass> createOutlineLoopsPass() {
  return std::make_unique<lowering::LoweringPass>("outline-loops", lowering::outlineLoops,
                                                  "Turn the loop nests of long functions into calls");
}

std::unique_ptr<Pass> createReuseBuffersPass() {
  return std::make_unique<lowering::LoweringPass>("reuse-buffers", lowering::reuseBuffers,
                                                  "Let allocations take over buffers that were just freed");
}

std::unique_ptr<Pass> createLinalgInterchangeLoopsPass() {
  auto run = [](lowering::SchedulePass &pass) {
    return pass.tryOnEachOp(lowering::interchangeByStride, "InterchangeByStride");
  };
  return std::make_unique<lowering::PlainSchedulePass>(
      "linalg-interchange-loops", run, "Turn linalg ops into loops with the best strides innermost");
}

std::unique_ptr<Pass> createLinalgSplitReductionsPass() {
  auto run = [](lowering::SchedulePass &pass) {
    return pass.tryOnEachOp(lowering::splitReduction, "SplitReduction");
  };
  return std::make_unique<lowering::PlainSchedulePass>(
      "linalg-split-reductions", run, "Turn reductions into loops that keep a vector of partial results");
}

std::unique_ptr<Pass> createMathUpliftToFMA() {
  auto run = [](ModuleOp module) {
    return lowering::tryOnEach<arith::AddFOp>(module, lowering::upliftToFma, "UpliftFma");
  };
  return std::make_unique<lowering::LoweringPass>("math-uplift-to-fma", run,
                                                  "Turn a product and a sum into math.fma");
}

std::unique_ptr<Pass> lowering::createUpliftToMachineFmaPass() {
  auto run = [](ModuleOp module) {
    auto isOfMachine = [](arith::AddFOp sum) { return isa<Float32Type, Float64Type>(sum.getType()); };
    return tryOnEach<arith::AddFOp>(module, upliftToFma, "UpliftFma", isOfMachine);
  };
  return std::make_unique<LoweringPass>("uplift-to-machine-fma", run,
                                        "Turn a product and a sum of f32 or f64 into math.fma");
}

std::unique_ptr<Pass> createConvertLinalgToLoopsPass() {
  return std::make_unique<lowering::LoweringPass>("convert-linalg-to-loops", lowering::convertLinalgToLoops,
                                                  "Turn linalg ops on memrefs into scf.for loops");
}

std::unique_ptr<Pass> createLowerToLoopsPass() {
  return std::make_unique<lowering::LoweringPass>("lower-to-loops", lowering::lowerToLoops,
                                                  "Lower every op that can be to scf, memref and arith");
}

void lowering::registerPasses() {
  for (auto create : {createLowerUncheckedOpsPass, createConvertElementwiseToLinalgPass,
                      createGenerateRuntimeVerificationPass, createFastMathPass, createBufferizePass,
                      createLinalgDistributeReductionsPass, createLinalgTileAndFusePass,
                      createReuseBuffersPass, createOutlineLoopsPass, createLinalgInterchangeLoopsPass,
                      createLinalgSplitReductionsPass, createMathUpliftToFMA, createUpliftToMachineFmaPass,
                      createConvertLinalgToLoopsPass, createLowerToLoopsPass})
    registerPass(create);
  registerPass([] { return createLinalgTileForRegistersPass(); });
  registerPass([] { return bufferization::createOneShotBufferizePass(); });
}

} // namespace minir
