// minir-translate: prints the LLVM dialect as LLVM IR.
#include "minir/InitAllDialects.h"
#include "minir/Support/LLVM.h"
#include "minir/Tools/minir-translate/TranslateMain.h"

int main(int argc, char **argv) {
  using namespace minir;
  DialectRegistry registry;
  registerAllDialects(registry);
  LogicalResult result =
      TranslateMain(SmallVector<StringRef>(argv + 1, argv + argc), registry, outs(), errs());
  outs().flush();
  if (outs().has_error())
    errs() << "error: cannot write to standard output: " << outs().getErrorMessage() << '\n';
  return succeeded(result) && !outs().has_error() ? 0 : 1;
}
