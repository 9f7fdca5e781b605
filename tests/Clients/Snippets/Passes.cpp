// Everyday uses of MLIR's patterns, drivers, passes and analyses. They are only compiled, against both
// libraries.
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Analysis/Liveness.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

template <class... Ts> static void use(Ts &&...) {}

struct AnyOpPattern : RewritePattern {
  AnyOpPattern(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    Value value = op->getOperand(0);
    rewriter.replaceOp(op, value);
    rewriter.replaceOp(op, {value});
    rewriter.replaceOp(op, {value, value});
    rewriter.replaceOp(op, op->getOperands());
    rewriter.replaceOp(op, rewriter.create<arith::AddIOp>(op->getLoc(), value, value).getResult());
    rewriter.replaceAllUsesWith(op->getResult(0), value);
    rewriter.replaceAllUsesWith(op->getResults(), op->getOperands());
    rewriter.replaceAllUsesWith(cast<arith::AddIOp>(op), value);
    rewriter.replaceAllOpUsesWith(op, value);
    rewriter.replaceAllUsesExcept(value, value, SmallPtrSet<Operation *, 2>{op});
    rewriter.replaceUsesWithIf(op->getResults(), op->getOperands(), [](OpOperand &) { return true; });
    rewriter.replaceOpUsesWithIf(op, value, [](OpOperand &) { return true; });
    rewriter.replaceOpUsesWithinBlock(op, value, op->getBlock());
    rewriter.modifyOpInPlace(op, [&] { op->setOperand(0, value); });
    rewriter.inlineBlockBefore(&op->getRegion(0).front(), op, {value});
    rewriter.cloneRegionBefore(op->getRegion(0), op->getBlock());
    PatternRewriter::InsertionGuard guard(rewriter);
    use(rewriter.splitBlock(op->getBlock(), rewriter.getInsertionPoint()),
        rewriter.notifyMatchFailure(op, Twine("a") + "b"));
    return op->emitOpError("fails") << value.getType();
  }
};

struct TraitPattern : OpTraitRewritePattern<OpTrait::IsCommutative> {
  using OpTraitRewritePattern::OpTraitRewritePattern;
  LogicalResult matchAndRewrite(Operation *, PatternRewriter &) const override { return failure(); }
};

struct InterfacePattern : OpInterfaceRewritePattern<linalg::LinalgOp> {
  using OpInterfaceRewritePattern<linalg::LinalgOp>::OpInterfaceRewritePattern;
  void initialize() { setHasBoundedRewriteRecursion(); }
  LogicalResult matchAndRewrite(linalg::LinalgOp op, PatternRewriter &rewriter) const override {
    if (!linalg::isElementwise(op))
      return failure();
    return linalg::generalizeNamedOp(rewriter, op);
  }
};

struct TraitLowering : OpTraitConversionPattern<OpTrait::Elementwise> {
  using OpTraitConversionPattern::OpTraitConversionPattern;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> types;
    if (failed(typeConverter->convertTypes(op->getResultTypes(), types)))
      return failure();
    rewriter.replaceOp(
        op, rewriter.create(op->getLoc(), op->getName().getIdentifier(), operands, types, op->getAttrs()));
    return success();
  }
};

struct Counter : RewriterBase::Listener {
  void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override {}
  void notifyOperationReplaced(Operation *, ValueRange) override {}
  void notifyOperationErased(Operation *) override {}
  using Listener::notifyOperationReplaced;
};

struct Instrumentation : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *) override { llvm::outs() << pass->getName(); }
};

struct SomePass : PassWrapper<SomePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SomePass)
  SomePass() = default;
  SomePass(const SomePass &other) : PassWrapper(other) {}
  Option<std::string> name{*this, "name", llvm::cl::desc("A name"), llvm::cl::init("x")};
  Option<bool> flag{*this, "flag"};
  Option<double> ratio{*this, "ratio", llvm::cl::init(0.5)};
  ListOption<int64_t> sizes{*this, "sizes", llvm::cl::desc("Sizes")};
  Statistic count{this, "count", "How many"};
  FrozenRewritePatternSet frozen;

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    for (Dialect *dialect : context->getLoadedDialects())
      dialect->getCanonicalizationPatterns(patterns);
    for (RegisteredOperationName op : context->getRegisteredOperations())
      op.getCanonicalizationPatterns(patterns, context);
    arith::AddIOp::getCanonicalizationPatterns(patterns, context);
    scf::ForOp::getCanonicalizationPatterns(patterns, context);
    patterns.add<AnyOpPattern, TraitPattern, InterfacePattern, TraitLowering>(context);
    patterns.add(std::make_unique<AnyOpPattern>(context));
    frozen = FrozenRewritePatternSet(std::move(patterns));
    return success();
  }

  void runOnOperation() override {
    ++count;
    use(name.empty(), name == "x", !flag, ratio * 2, sizes.size(), sizes[0], ArrayRef<int64_t>(sizes));
    llvm::outs() << name << flag;
    Counter counter;
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setMaxIterations(GreedyRewriteConfig::kNoLimit).setListener(&counter);
    bool changed = false;
    (void)applyPatternsGreedily(getOperation(), frozen, config, &changed);
    (void)applyOpPatternsGreedily({getOperation()}, frozen);
    OpPassManager pipeline("func.func");
    if (failed(runPipeline(pipeline, getOperation())))
      return signalPassFailure();
  }
};

void analyses(Operation *op, Value value, IRRewriter &rewriter, Block *block) {
  Liveness liveness(op);
  use(liveness.isDeadAfter(value, op), liveness.getLiveness(block)->in());
  use(liveness.getLiveness(block)->isLiveOut(value), liveness.getLiveness(block)->currentlyLiveValues(op));
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegion(0), op->getRegion(0), captured);
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  use(areValuesDefinedAbove(op->getOperands(), op->getRegion(0)),
      simplifyRegions(rewriter, op->getRegions()));
  DominanceInfo dominance(op);
  eliminateCommonSubExpressions(rewriter, dominance, op);
}

int tool(int argc, char **argv) {
  DialectRegistry registry;
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  context.enableMultithreading(false);
  ScopedDiagnosticHandler handler(&context, [](Diagnostic &diag) {
    llvm::errs() << diag.getLocation() << diag.str() << diag;
    return success(diag.getSeverity() == DiagnosticSeverity::Error);
  });
  use(parseType("i32", &context), parseAttribute("1", &context),
      parseSourceFile<ModuleOp>(argv[1], &context));
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(argv[1]);
  if (std::error_code error = file.getError())
    llvm::errs() << error.message();
  std::string message;
  use(openInputFile(argv[1], &message)->getBuffer());
  llvm::SourceMgr sourceMgr;
  sourceMgr.AddNewSourceBuffer(std::move(*file), SMLoc());
  OwningOpRef<Operation *> op = parseSourceFile(sourceMgr, &context);
  use(emitOptionalError(op->getLoc(), "a", 1), emitError(op->getLoc()).attachNote() << "b");

  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerPassManagerCLOptions();
  registerCanonicalizerPass();
  registerCSEPass();
  registerPass([] { return std::make_unique<SomePass>(); });
  PassPipelineRegistration<>("all", "Everything", [](OpPassManager &pm) {
    pm.addPass(createSymbolDCEPass());
    pm.addPass(createInlinerPass());
    pm.addPass(createLinalgElementwiseOpFusionPass());
  });
  PassManager pm(&context);
  pm.addInstrumentation(std::make_unique<Instrumentation>());
  pm.enableIRPrinting();
  pm.enableVerifier(false);
  return asMainReturnCode(MlirOptMain(argc, argv, "A tool", registry));
}
