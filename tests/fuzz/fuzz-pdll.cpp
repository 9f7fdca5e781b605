// Any text is read as rules. If it is, they are applied to a function, which may fail but must not crash.
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Rules/Rules.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

using namespace minir;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  StringRef text(data, size);
  if (text.contains(".pdll")) // It would read other files.
    return 0;
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  SourceDiagnosticHandler handler(&context, nulls());
  RewritePatternSet patterns(&context);
  auto module = parseSourceString<ModuleOp>(R"(func.func @f(%x: i32, %y: i32) -> i32 {
    %c = arith.constant 2 : i32
    %d = arith.subi %x, %y : i32
    %s = arith.addi %d, %y : i32
    %r = arith.muli %s, %c : i32
    return %r : i32
  })",
                                            &context);
  if (succeeded(addRules(patterns, text)))
    (void)applyPatternsGreedily(*module, std::move(patterns), GreedyRewriteConfig().setMaxNumRewrites(20));
  return 0;
}
