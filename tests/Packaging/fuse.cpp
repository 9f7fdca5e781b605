// Prints the module in the given file after elementwise fusion.
#include <minir/minir.h>

int main(int argc, char **argv) {
  minir::MLIRContext context;
  minir::registerAllDialects(context);
  auto module = minir::parseSourceFile<minir::ModuleOp>(argc > 1 ? argv[1] : "-", &context);
  minir::PassManager passes(&context);
  passes.addPass(minir::createLinalgElementwiseOpFusionPass());
  if (!module || failed(passes.run(*module)))
    return 1;
  module->print(minir::outs());
}
