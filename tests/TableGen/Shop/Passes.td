include "mlir/Pass/PassBase.td"

def Tidy : Pass<"tidy", "::mlir::ModuleOp"> {
  let summary = "Applies the shop patterns";
  let options = [Option<"greeting", "greeting", "std::string", "\"hello\"", "What to say">,
                 ListOption<"numbers", "numbers", "int64_t", "What to count", "llvm::cl::ZeroOrMore">];
  let statistics = [Statistic<"numRuns", "runs", "How often it ran">];
}
