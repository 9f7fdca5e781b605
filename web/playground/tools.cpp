// The playground's one program. Its first argument says which tool to be.
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Support/LLVM.h"
#include "minir/Tools/mlir-opt/MlirOptMain.h"
#include "minir/Tools/mlir-run/MlirRunMain.h"

int runToyc(int argc, char **argv);

int main(int argc, char **argv) {
  using namespace minir;
  StringRef tool = argv[1];
  if (tool == "toyc")
    return runToyc(argc - 1, argv + 1);
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllPasses();
  SmallVector<StringRef> arguments(argv + 2, argv + argc);
  return asMainReturnCode(tool == "minir-run" ? MlirRunMain(arguments, registry, outs(), errs())
                                              : MlirOptMain(arguments, registry, outs(), errs()));
}
