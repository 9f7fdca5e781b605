// minir-check: proves a rewrite right, or shows the input on which it is wrong.
#include "minir/InitAllDialects.h"
#include "minir/Support/LLVM.h"
#include "minir/Tools/mlir-check/MlirCheckMain.h"

int main(int argc, char **argv) {
  using namespace minir;
  DialectRegistry registry;
  registerAllDialects(registry);
  int status = MlirCheckMain(SmallVector<StringRef>(argv + 1, argv + argc), registry, outs(), errs());
  outs().flush();
  if (!outs().has_error())
    return status;
  errs() << "error: cannot write to standard output: " << outs().getErrorMessage() << '\n';
  return 2;
}
