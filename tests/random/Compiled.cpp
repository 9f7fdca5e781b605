// Compares a batch of compiled programs with the interpreter.
#include "random/Compiled.h"

#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CompiledProgram.h"
#include "random/Properties.h"

std::string findCompiledDifferences(const std::vector<std::string> &programs, const std::string &flags,
                                    const std::vector<std::string> &pipelines) {
  using namespace minir;
  registerAllPasses();
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  std::string problems;
  raw_string_ostream os(problems);
  SourceDiagnosticHandler printer(&context, os);

  struct Variant {
    size_t program;
    std::string pipeline; ///< Empty for the program as written, which comes first.
    OwningOpRef<ModuleOp> module;
  };
  auto getText = [](ModuleOp module) {
    std::string text;
    raw_string_ostream(text) << *module;
    return text;
  };
  std::vector<Variant> variants;
  for (auto [number, program] : enumerate(programs)) {
    OwningOpRef<ModuleOp> parsed =
        parseSourceString<ModuleOp>(program, &context, "program " + std::to_string(number));
    if (!parsed)
      return problems;
    ModuleOp original = *parsed;
    variants.push_back({number, "", std::move(parsed)});
    for (const std::string &pipeline : pipelines) {
      OwningOpRef<ModuleOp> copy = original.clone();
      PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
      if (failed(parsePassPipeline(pipeline, passes, os)) || failed(passes.run(*copy)))
        return problems;
      if (getText(*copy) != getText(original))
        variants.push_back({number, pipeline, std::move(copy)});
    }
  }
  SmallVector<func::FuncOp> entries;
  for (Variant &variant : variants)
    entries.push_back(cast<func::FuncOp>(variant.module->getBody()->back()));
  std::unique_ptr<CompiledProgram> compiled = CompiledProgram::compile(entries, flags);
  if (!compiled)
    return problems;

  SmallVector<Attribute> inputs;
  FailureOr<SmallVector<Attribute>> expected = failure();
  for (auto [variant, entry] : zip(variants, entries)) {
    if (variant.pipeline.empty()) {
      inputs = readAttributes(programs[variant.program], "// INPUT: ", &context);
      expected = interpretFunction(entry, inputs);
    }
    FailureOr<CompiledProgram::Outcome> outcome = compiled->run(entry, inputs, /*numCalls=*/2);
    for (size_t i = 0; succeeded(expected) && succeeded(outcome) && i < expected->size(); ++i) {
      if (!isSameResult((*expected)[i], outcome->results[i])) {
        printValue((*expected)[i],
                   os << "program " << variant.program << ' ' << variant.pipeline << ":\nexpected ");
        printValue(outcome->results[i], os << " but got ");
      }
    }
  }
  return problems;
}
