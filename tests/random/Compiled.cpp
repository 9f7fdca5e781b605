// Compares a batch of compiled programs with the interpreter.
#include "random/Compiled.h"

#include "minir/Dialect/Linalg/Passes.h"
#include "minir/InitAllDialects.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CompiledProgram.h"
#include "random/Properties.h"

std::string findCompiledDifferences(const std::vector<std::string> &programs, const std::string &flags) {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  std::string problems;
  raw_string_ostream os(problems);
  SourceDiagnosticHandler printer(&context, os);

  // Entry 2n is program n as written, and entry 2n + 1 is fused.
  std::vector<OwningOpRef<ModuleOp>> modules;
  SmallVector<func::FuncOp> entries;
  for (size_t number = 0; number < 2 * programs.size(); ++number) {
    modules.push_back(
        parseSourceString<ModuleOp>(programs[number / 2], &context, "program " + std::to_string(number / 2)));
    PassManager passes(&context);
    if (number % 2)
      passes.addPass(createLinalgKernelFusionPass());
    if (!modules.back() || failed(passes.run(*modules.back())))
      return problems;
    entries.push_back(cast<func::FuncOp>(modules.back()->getBody()->back()));
  }
  std::unique_ptr<CompiledProgram> compiled = CompiledProgram::compile(entries, flags);

  for (size_t number = 0; compiled && number < entries.size(); ++number) {
    SmallVector<Attribute> inputs = readAttributes(programs[number / 2], "// INPUT: ", &context);
    FailureOr<SmallVector<Attribute>> expected = interpretFunction(entries[number - number % 2], inputs);
    FailureOr<CompiledProgram::Outcome> outcome = compiled->run(entries[number], inputs, /*numCalls=*/2);
    for (size_t i = 0; succeeded(expected) && succeeded(outcome) && i < expected->size(); ++i) {
      if (!isSameResult((*expected)[i], outcome->results[i])) {
        printValue((*expected)[i],
                   os << "program " << number / 2 << (number % 2 ? ", fused" : "") << ":\nexpected ");
        printValue(outcome->results[i], os << " but got ");
      }
    }
  }
  return problems;
}
