// Linked against one layer, it prints what "all" dialects and passes then are.
#include <minir/InitAllDialects.h>
#include <minir/InitAllPasses.h>
#include <minir/Pass/PassRegistry.h>

int main() {
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::registerAllPasses();
  for (const char *dialect : {"arith", "llvm"})
    if (registry.getConstructor(dialect))
      minir::outs() << dialect << ' ';
  for (const char *pass : {"cse", "mem2reg", "lower-to-emitc"})
    if (minir::PassRegistryEntry::lookup(pass))
      minir::outs() << pass << ' ';
  minir::outs() << "are there\n";
}
