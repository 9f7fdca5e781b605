// minir-tblgen: generates C++ for minir from TableGen files.
#include "TableGen/TableGenMain.h"

int main(int argc, char **argv) {
  using namespace minir;
  LogicalResult result = tblgen::runTableGen(SmallVector<StringRef>(argv + 1, argv + argc), outs(), errs());
  outs().flush();
  if (outs().has_error())
    errs() << "error: cannot write to standard output: " << outs().getErrorMessage() << '\n';
  return succeeded(result) && !outs().has_error() ? 0 : 1;
}
