// impc: reads Imp, runs passes, and prints MLIR's text.
#include "imp/Imp.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/SourceMgr.h"
#include "minir/Tools/CommandLine.h"

using namespace minir;

int main(int argc, char **argv) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("FILE"));
  cl::opt<std::string> pipeline("passes", cl::desc("Run these passes, such as mem2reg,sccp,value-numbering"));
  cl::ParseCommandLineOptions(argc, argv, "Compiles Imp to MLIR.");
  registerAllPasses();
  registerPass(imp::createValueNumberingPass);

  std::string problem;
  auto file = openInputFile(path, &problem);
  if (!file) {
    errs() << "error: " << problem << '\n';
    return 1;
  }
  MLIRContext context;
  registerAllDialects(context);
  SourceDiagnosticHandler diagnostics(&context, errs());
  diagnostics.addSource(path, file->getBuffer());

  auto passes = PassManager::on<ModuleOp>(&context, PassManager::Nesting::Implicit);
  if (!pipeline.empty() && failed(parsePassPipeline(pipeline, passes)))
    return 1;
  OwningOpRef<ModuleOp> module = imp::compile(file->getBuffer(), path, context);
  if (!module || failed(passes.run(*module)))
    return 1;
  module->print(outs());
}
