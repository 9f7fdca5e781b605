// The playground's one program. Its first argument says which tool to be.
#include "deep-calls.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Rules/Rules.h"
#include "minir/Support/LLVM.h"
#include "minir/Tools/minir-translate/TranslateMain.h"
#include "minir/Tools/mlir-check/MlirCheckMain.h"
#include "minir/Tools/mlir-opt/MlirOptMain.h"
#include "minir/Tools/mlir-run/MlirRunMain.h"

using namespace minir;

int runToyc(int argc, char **argv);

/// Prints a line for each rule: its name, a tab, and the op that it starts from.
static LogicalResult listRules(StringRef path, const DialectRegistry &registry) {
  MLIRContext context(registry);
  RewritePatternSet rules(&context);
  if (failed(addRulesFromFile(rules, path)))
    return failure();
  for (const auto &rule : rules.getNativePatterns())
    outs() << rule->getDebugName() << '\t'
           << (rule->getRootKind() ? rule->getRootKind()->getStringRef() : "op") << '\n';
  return success();
}

int main(int argc, char **argv) {
  StringRef tool = argv[1];
  if (tool == "toyc")
    return runToyc(argc - 1, argv + 1);
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllPasses();
  SmallVector<StringRef> arguments(argv + 2, argv + argc);
  if (tool == "minir-check")
    return MlirCheckMain(arguments, registry, outs(), errs());
  if (tool == "list-rules")
    return asMainReturnCode(listRules(arguments[0], registry));
  if (tool == "minir-translate")
    return asMainReturnCode(TranslateMain(arguments, registry, outs(), errs()));
  if (tool == "minir-opt")
    return asMainReturnCode(MlirOptMain(arguments, registry, outs(), errs()));
  allowDeepCalls(registry);
  return asMainReturnCode(MlirRunMain(arguments, registry, outs(), errs()));
}
