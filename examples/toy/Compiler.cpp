// The pipeline.
#include "toy/Compiler.h"

#include "minir/Dialect/Linalg/Passes.h"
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

OwningOpRef<ModuleOp> compile(StringRef text, StringRef filename, MLIRContext &context, Options options) {
  OwningOpRef<ModuleOp> module = load(text, filename, context);
  bool lowers = options.level == Options::Level::Linalg;

  PassManager passes(&context);
  if (options.optimize || lowers) {
    // Nothing is simplified before shapes are checked, so a mismatch is found even in an unused value.
    passes.addPass(createInlinerPass(/*pipeline=*/""));
    passes.addNestedPass<FuncOp>(createShapeInferencePass());
  }
  if (options.optimize)
    passes.addPass(createCanonicalizerPass());
  if (lowers)
    passes.addPass(createLowerToLinalgPass());
  if (lowers && options.optimize)
    passes.addPass(createLinalgElementwiseOpFusionPass());
  // This comes after fusion, which leaves an op alone once it has two uses.
  if (options.optimize)
    passes.addPass(createCSEPass());
  if (lowers && !options.keepPrint)
    passes.addPass(createLowerPrintPass());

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

} // namespace toy
