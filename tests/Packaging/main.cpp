#include "dialect.h"

#include <minir/Parser/Parser.h>
#include <minir/Transforms/GreedyPatternRewriteDriver.h>

constexpr auto kCircuit = R"(
  %in = "pin.read"() : () -> i1
  %once = logic.not %in : i1
  %twice = logic.not %once : i1
  %thrice = logic.not %twice : i1
  "pin.write"(%thrice) : (i1) -> ())";

int main() {
  minir::MLIRContext context;
  context.loadDialect<LogicDialect>();
  context.allowUnregisteredDialects();
  auto module = minir::parseSourceString<minir::ModuleOp>(kCircuit, &context);
  minir::RewritePatternSet patterns(&context);
  populateLogicPatterns(patterns);
  if (!module || failed(applyPatternsGreedily(*module, std::move(patterns))))
    return 1;
  module->print(minir::outs());
}
