// Any text is parsed and verified. If it is valid, it must print as text that is valid too, run within the
// interpreter's limits, and stay valid under a pipeline, which its length chooses.
#include "minir/IR/OpPrintingFlags.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"

using namespace minir;

static void runFunctions(ModuleOp module) {
  constexpr InterpreterLimits kLimits = {
      .maxSteps = 5000, .maxJumps = 200, .maxCallDepth = 20, .maxBytes = 1 << 20};
  for (auto function : module.getOps<FunctionOpInterface>()) {
    SmallVector<Attribute> arguments(function.getNumArguments(), Attribute());
    if (!function.isExternal() &&
        succeeded(completeArguments(function, arguments, RandomValues::Mixed, 0, kLimits)))
      (void)interpretFunction(function, arguments, nulls(), kLimits);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  constexpr StringRef kPipelines[] = {"canonicalize,cse", "linalg-fuse-elementwise-ops{reshapes=both}",
                                      "linalg-generalize-named-ops,linalg-fuse-elementwise-ops",
                                      "linalg-fuse-kernels", "inline,symbol-dce"};
  registerAllPasses();
  MLIRContext context;
  registerAllDialects(context);
  context.allowUnregisteredDialects();
  context.setChecks(MLIRContext::Checks::Contract);
  StringRef text(data, size);
  std::string errors, printed;
  raw_string_ostream errorStream(errors), printedStream(printed);
  SourceDiagnosticHandler handler(&context, errorStream);
  handler.addSource("input", text);

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context, "input");
  if (!module)
    return 0;
  module->print(printedStream, OpPrintingFlags().enableDebugInfo(size % 2));
  if (!parseSourceString<ModuleOp>(printed, &context))
    reportFatalError("what was printed does not parse:\n" + printed + errors);
  runFunctions(*module);

  errors.clear();
  PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  StringRef pipeline = kPipelines[size % std::size(kPipelines)];
  if (failed(parsePassPipeline(pipeline, passes)) || failed(passes.run(*module)))
    reportFatalError(pipeline.str() + " failed on valid IR:\n" + errors);
  return 0;
}
