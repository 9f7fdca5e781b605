// The pipeline.
#include "toy/Compiler.h"

#include "minir/Dialect/Affine/Passes.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/LLVM/CompiledModule.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Transforms/Passes.h"
#include "toy/Dialect.h"

namespace toy {

static OwningOpRef<ModuleOp> load(StringRef text, StringRef filename, MLIRContext &context) {
  context.loadDialect<ToyDialect>();
  if (filename.ends_with(".mlir"))
    return parseSourceString<ModuleOp>(text, &context, filename);
  FailureOr<Program> program = parseProgram(text, filename, context);
  return failed(program) ? OwningOpRef<ModuleOp>() : generateIR(*program, context);
}

static void addLinalgPasses(PassManager &passes, Options options) {
  passes.addPass(createLowerToLinalgPass());
  if (options.optimize) {
    passes.addPass(createLinalgElementwiseOpFusionPass());
    passes.addPass(createCSEPass()); // After fusion, which leaves an op alone once it has two uses.
  }
  if (!options.keepPrint)
    passes.addPass(createLowerPrintPass());
}

static void addAffinePasses(PassManager &passes, Options options) {
  passes.addPass(createLowerToAffinePass());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  if (options.optimize) {
    passes.addPass(affine::createLoopFusionPass());
    passes.addPass(affine::createAffineScalarReplacementPass());
  }
}

OwningOpRef<ModuleOp> compile(StringRef text, StringRef filename, MLIRContext &context, Options options) {
  OwningOpRef<ModuleOp> module = load(text, filename, context);

  PassManager passes(&context);
  if (options.optimize || options.level != Options::Level::Toy) {
    // Nothing is simplified before shapes are checked, so a mismatch is found even in an unused value.
    passes.addPass(createInlinerPass(/*pipeline=*/""));
    passes.addNestedPass<FuncOp>(createShapeInferencePass());
  }
  // As in MLIR's tutorial, what goes to affine loops is always simplified first.
  if (options.optimize || options.level >= Options::Level::Affine) {
    passes.addPass(createCanonicalizerPass());
    if (options.level != Options::Level::Linalg)
      passes.addPass(createCSEPass());
  }
  if (options.level == Options::Level::Linalg)
    addLinalgPasses(passes, options);
  if (options.level >= Options::Level::Affine)
    addAffinePasses(passes, options);
  if (options.level == Options::Level::LLVM)
    passes.addPass(createLowerToLLVMPass());

  if (!module || failed(passes.run(*module)))
    return {};
  return module;
}

LogicalResult run(ModuleOp module, raw_ostream &os, const InterpreterLimits &limits) {
  auto main = module.lookupSymbol<FunctionOpInterface>("main");
  if (!main)
    return module.emitError("there is no function 'main' to run");
  return success(succeeded(interpretFunction(main, {}, os, limits)));
}

LogicalResult runCompiled(ModuleOp module, bool optimize) {
  auto compiled = LLVM::CompiledModule::compile(module, {.optLevel = optimize ? 3u : 0u});
  if (!compiled)
    return failure();
  LLVM::CompiledModule::PackedFunction main = compiled->lookupPacked("main");
  if (!main)
    return module.emitError("there is no function 'main' to run");
  main(nullptr);
  return success();
}

} // namespace toy
