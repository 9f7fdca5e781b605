// Two threads, each with a context of its own, share nothing. Built with ThreadSanitizer, this shows it.
#include "minir/Conversion/LowerToC.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Target/C/CEmitter.h"

#include <thread>

using namespace minir;

constexpr StringRef kProgram = R"(
  func.func private @twice(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
    %r = linalg.add ins(%x, %x : tensor<?x4xf32>, tensor<?x4xf32>) outs(%x : tensor<?x4xf32>) -> tensor<?x4xf32>
    return %r : tensor<?x4xf32>
  }
  func.func @main(%x: tensor<?x4xf32>, %w: tensor<4x4xf32>) -> tensor<?x4xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = affine.apply affine_map<(d) -> (d * 2 + 1)>(%c1)
    %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> tensor<?x4xf32> {
      %b = func.call @twice(%a) : (tensor<?x4xf32>) -> tensor<?x4xf32>
      %c = linalg.tanh ins(%b : tensor<?x4xf32>) outs(%b : tensor<?x4xf32>) -> tensor<?x4xf32>
      %d = linalg.matmul ins(%c, %w : tensor<?x4xf32>, tensor<4x4xf32>) outs(%a : tensor<?x4xf32>) -> tensor<?x4xf32>
      scf.yield %d : tensor<?x4xf32>
    }
    return %r : tensor<?x4xf32>
  })";

/// Parses, optimises, prints, runs and lowers the program. Gives all that was printed, or nothing on failure.
static std::string work(MLIRContext::Checks checks) {
  std::string text;
  raw_string_ostream os(text);
  registerAllPasses();
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(checks);
  SourceDiagnosticHandler diagnostics(&context, os);
  bool refusesBadText = !parseSourceString<ModuleOp>("%0 = addi", &context);

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  PassManager passes(&context), lowering(&context);
  buildLowerToEmitCPipeline(lowering);
  if (!refusesBadText || !module ||
      failed(parsePassPipeline("inline,canonicalize,cse,loop-invariant-code-motion,linalg-fuse-kernels",
                               passes, os)) ||
      failed(passes.run(*module)))
    return "";
  module->print(os);

  auto main = module->lookupSymbol<func::FuncOp>("main");
  SmallVector<Attribute> arguments(2);
  if (failed(completeArguments(main, arguments, RandomValues::Mixed, /*seed=*/1)))
    return "";
  FailureOr<SmallVector<Attribute>> results = interpretFunction(main, arguments, os);
  if (failed(results) || failed(lowering.run(*module)) || failed(emitc::translateToC(*module, os)))
    return "";
  os << results->front();
  return text;
}

int main() {
  // The first round has both threads meet every static for the first time.
  for (MLIRContext::Checks checks : {MLIRContext::Checks::Off, MLIRContext::Checks::All}) {
    std::string first, second;
    std::thread one([&] { first = work(checks); }), other([&] { second = work(checks); });
    one.join();
    other.join();
    if (first.empty() || first != second)
      return 1;
  }
  outs() << "both threads agree\n";
}
