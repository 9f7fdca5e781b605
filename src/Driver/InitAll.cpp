// The list of all dialects and passes.
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"

#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir {

void registerAllDialects(DialectRegistry &registry) { registry.insert<func::FuncDialect>(); }

void registerAllDialects(MLIRContext &context) {
  DialectRegistry registry;
  registerAllDialects(registry);
  context.appendDialectRegistry(registry);
}

void registerAllPasses() {}

} // namespace minir
