// The passes that lead to the LLVM dialect: one for each set of patterns, one for all, and the whole way.
#include "minir/Dialect/Lowering/Passes.h"
#include "minir/Conversion/AffineToStandard/AffineToStandard.h"
#include "minir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "minir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/LLVM/Conversion.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"

namespace minir {
namespace LLVM {
namespace {

using Populate = void (*)(const LLVMTypeConverter &, RewritePatternSet &);

void populateBranchesAndAsserts(const LLVMTypeConverter &converter, RewritePatternSet &patterns) {
  cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
  cf::populateAssertToLLVMConversionPattern(converter, patterns);
}

void populateAll(const LLVMTypeConverter &converter, RewritePatternSet &patterns) {
  for (Populate populate :
       {arith::populateArithToLLVMConversionPatterns, populateBranchesAndAsserts,
        populateFuncToLLVMConversionPatterns, index::populateIndexToLLVMConversionPatterns,
        populateMathToLLVMConversionPatterns, populateVectorToLLVMConversionPatterns,
        populateFinalizeMemRefToLLVMConversionPatterns, populateComplexToLLVMConversionPatterns,
        ub::populateUBToLLVMConversionPatterns})
    populate(converter, patterns);
}

/// An access reads its fields from where the descriptor got them, so most descriptors are never used. With
/// the constants in them, they can be a third of a program.
void eraseUnusedDescriptors(Operation *root) {
  SmallVector<Operation *> unused;
  root->walk([&](InsertValueOp op) {
    if (op->use_empty())
      unused.push_back(op);
  });
  while (!unused.empty()) {
    Operation *op = unused.pop_back_val();
    for (OpOperand &use : op->getOpOperands()) {
      Operation *maker = use.get().getDefiningOp();
      use.drop();
      if (isa_and_present<InsertValueOp, ConstantOp, PoisonOp>(maker) && maker->use_empty())
        unused.push_back(maker);
    }
    op->erase();
  }
}

/// Converts what the patterns take, and leaves the rest.
LogicalResult convertWith(Populate populate, Operation *root, bool usesBarePointers = false) {
  bool takesFunctions = populate == populateAll || populate == Populate(populateFuncToLLVMConversionPatterns);
  if (takesFunctions && isa<func::FuncOp>(root))
    return root->emitOpError("cannot be replaced by a pass that runs on it; run this pass on the module");

  MLIRContext *context = root->getContext();
  LowerToLLVMOptions options(context);
  options.useBarePtrCallConv = usesBarePointers;
  LLVMTypeConverter converter(context, options);
  LLVMConversionTarget target(*context);
  if (!takesFunctions)
    target.addLegalOp<func::CallOp>(); // For a function such as @free, if that is still a func.func.
  RewritePatternSet patterns(context);
  populate(converter, patterns);
  return applyPartialConversion(root, target, std::move(patterns),
                                {.foldingMode = DialectConversionFoldingMode::Never});
}

struct ToLLVMPass : PassWrapper<ToLLVMPass, OperationPass<>> {
  ToLLVMPass(StringRef argument, Populate populate, StringRef description)
      : argument(argument), description(description), populate(populate) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  void getDependentDialects(DialectRegistry &registry) const override { registry.insert<LLVMDialect>(); }
  void runOnOperation() override {
    if (failed(convertWith(populate, getOperation())))
      signalPassFailure();
    else if (populate == populateAll)
      eraseUnusedDescriptors(getOperation());
  }

  StringRef argument, description;
  Populate populate;
};

struct FuncToLLVMPass : PassWrapper<FuncToLLVMPass, OperationPass<ModuleOp>> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "convert-func-to-llvm"; }
  StringRef getDescription() const override { return "Turn functions and calls into the LLVM dialect"; }
  void getDependentDialects(DialectRegistry &registry) const override { registry.insert<LLVMDialect>(); }
  void runOnOperation() override {
    if (failed(convertWith(populateFuncToLLVMConversionPatterns, getOperation(), usesBarePointers)))
      signalPassFailure();
  }

  Option<bool> usesBarePointers{*this, "use-bare-ptr-memref-call-conv",
                                cl::desc("Pass a memref of static shape as a pointer to its elements"),
                                cl::init(false)};
};

struct RequestCWrappersPass : PassWrapper<RequestCWrappersPass, OperationPass<func::FuncOp>> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "llvm-request-c-wrappers"; }
  StringRef getDescription() const override { return "Ask for a wrapper of each function that C can call"; }
  void runOnOperation() override {
    getOperation()->setAttr(LLVMDialect::getEmitCWrapperAttrName(), UnitAttr::get(&getContext()));
  }
};

} // namespace

std::unique_ptr<Pass> createLLVMRequestCWrappersPass() { return std::make_unique<RequestCWrappersPass>(); }

void buildLowerToLLVMPipeline(OpPassManager &passes) {
  passes.addPass(createBufferizePass());
  passes.addPass(createLowerToLoopsPass());
  passes.addPass(createConvertBufferizationToMemRefPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(createSCFToControlFlowPass());
  passes.addPass(createConvertCLibraryToLLVMPass());
  passes.addPass(createConvertToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
}

void registerPasses() {
  for (auto create :
       {createArithToLLVMConversionPass, createConvertComplexToLLVMPass, createConvertControlFlowToLLVMPass,
        createConvertIndexToLLVMPass, createConvertMathToLLVMPass, createConvertVectorToLLVMPass,
        createFinalizeMemRefToLLVMConversionPass, createUBToLLVMConversionPass, createConvertToLLVMPass,
        createLLVMRequestCWrappersPass, createConvertCLibraryToLLVMPass})
    registerPass(create);
  registerPass(createConvertVectorToSCFPass);
  registerPass([] { return createConvertFuncToLLVMPass(); });
  PassPipelineRegistration<>("lower-to-llvm", "Run all passes on the way to the LLVM dialect",
                             buildLowerToLLVMPipeline);
}

} // namespace LLVM

std::unique_ptr<Pass> createConvertFuncToLLVMPass(ConvertFuncToLLVMPassOptions options) {
  auto pass = std::make_unique<LLVM::FuncToLLVMPass>();
  pass->usesBarePointers = options.useBarePtrCallConv;
  return pass;
}

#define MINIR_TO_LLVM_PASS(create, argument, populate, what)                                                 \
  std::unique_ptr<Pass> create() {                                                                           \
    return std::make_unique<LLVM::ToLLVMPass>(argument, populate, "Turn " what " into the LLVM dialect");    \
  }
MINIR_TO_LLVM_PASS(createArithToLLVMConversionPass, "convert-arith-to-llvm",
                   arith::populateArithToLLVMConversionPatterns, "arith")
MINIR_TO_LLVM_PASS(createConvertComplexToLLVMPass, "convert-complex-to-llvm",
                   populateComplexToLLVMConversionPatterns, "complex ops")
MINIR_TO_LLVM_PASS(createConvertControlFlowToLLVMPass, "convert-cf-to-llvm", LLVM::populateBranchesAndAsserts,
                   "branches and assertions")
MINIR_TO_LLVM_PASS(createConvertIndexToLLVMPass, "convert-index-to-llvm",
                   index::populateIndexToLLVMConversionPatterns, "index ops")
MINIR_TO_LLVM_PASS(createConvertMathToLLVMPass, "convert-math-to-llvm", populateMathToLLVMConversionPatterns,
                   "math")
MINIR_TO_LLVM_PASS(createConvertVectorToLLVMPass, "convert-vector-to-llvm",
                   populateVectorToLLVMConversionPatterns, "vector.print")
MINIR_TO_LLVM_PASS(createFinalizeMemRefToLLVMConversionPass, "finalize-memref-to-llvm",
                   populateFinalizeMemRefToLLVMConversionPatterns, "memrefs")
MINIR_TO_LLVM_PASS(createUBToLLVMConversionPass, "convert-ub-to-llvm", ub::populateUBToLLVMConversionPatterns,
                   "ub.poison")
MINIR_TO_LLVM_PASS(createConvertToLLVMPass, "convert-to-llvm", LLVM::populateAll, "all that has a conversion")
#undef MINIR_TO_LLVM_PASS

} // namespace minir
