// Any text is compiled as Toy. If it is a program, it must print the same with and without optimisation.
#include "toy/Compiler.h"

using namespace minir;

/// What the program prints; nothing if it does not compile, or does not finish.
static std::optional<std::string> compileAndRun(StringRef text, bool optimize) {
  MLIRContext context;
  context.setChecks(MLIRContext::Checks::Contract);
  SourceDiagnosticHandler handler(&context, nulls());
  handler.addSource("input.toy", text);
  if (FailureOr<toy::Program> program = toy::parseProgram(text, "input.toy", context); succeeded(program))
    toy::printProgram(*program, nulls());
  OwningOpRef<ModuleOp> module =
      toy::compile(text, "input.toy", context, {toy::Options::Level::Linalg, optimize, true});
  std::string printed;
  raw_string_ostream os(printed);
  if (!module || failed(toy::run(*module, os, {.maxSteps = 5000})))
    return std::nullopt;
  return printed;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::optional<std::string> plain = compileAndRun({data, size}, false);
  std::optional<std::string> optimized = plain ? compileAndRun({data, size}, true) : std::nullopt;
  if (optimized && *optimized != *plain)
    reportFatalError("-opt changes the output from\n" + *plain + "to\n" + *optimized);
  return 0;
}
