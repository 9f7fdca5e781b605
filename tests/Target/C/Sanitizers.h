// Flags for the C that tests compile.
#pragma once

#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Target/C/CompiledProgram.h"

/// Quick to compile, and with these sanitizers if they work on this system.
inline std::string getSanitizerFlags(const std::string &sanitizers) {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>("func.func @f() { return }", &context);
  auto function = cast<func::FuncOp>(module->getBody()->front());
  std::string flags = "-O0 -fno-sanitize-recover=all -fsanitize=" + sanitizers;
  std::unique_ptr<CompiledProgram> program = CompiledProgram::compile(function, flags);
  return program && succeeded(program->run(function, {})) ? flags : "-O0";
}
