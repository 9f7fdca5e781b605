// A report on the structure of a module: nesting, definitions and uses, slices, calls and a count of ops.
#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static const char *source = R"mlir(func.func private @clamp(i32) -> i32
func.func private @unused()
func.func @main(%x: i32, %c: i1) -> i32 attributes {entry, weights = [1, 2]} {
  %one = arith.constant 1 : i32
  %low, %high = arith.mului_extended %x, %x : i32
  %r = scf.if %c -> i32 {
    %sum = arith.addi %low, %one : i32
    scf.yield %sum : i32
  } else {
    %call = func.call @clamp(%low) : (i32) -> i32
    scf.yield %call : i32
  }
  return %r : i32
}
)mlir";

static void printNesting(Operation *op, unsigned indent) {
  llvm::outs().indent(indent) << op->getName() << " of " << op->getDialect()->getNamespace() << ": "
                              << op->getNumOperands() << " in, " << op->getNumResults() << " out";
  for (NamedAttribute attr : op->getAttrs())
    llvm::outs() << ", " << attr.getName().getValue() << "=" << attr.getValue();
  llvm::outs() << "\n";
  for (Region &region : op->getRegions())
    for (Block &block : region.getBlocks())
      for (Operation &nested : block.getOperations())
        printNesting(&nested, indent + 2);
}

static void printUses(Value value, AsmState &state) {
  llvm::SmallString<32> name;
  llvm::raw_svector_ostream os(name);
  value.printAsOperand(os, state);
  std::string origin =
      llvm::TypeSwitch<Value, std::string>(value)
          .Case([](BlockArgument arg) { return "argument " + std::to_string(arg.getArgNumber()); })
          .Case([](OpResult result) {
            return llvm::formatv("result {0} of {1}", result.getResultNumber(), result.getOwner()->getName());
          });
  auto position = cast<FileLineColLoc>(value.getLoc());
  llvm::outs() << llvm::formatv("{0,-8}{1} (line {2}), {3} uses: ", name, origin, position.getLine(),
                                std::distance(value.use_begin(), value.use_end()));
  llvm::interleaveComma(value.getUses(), llvm::outs(), [](OpOperand &use) {
    llvm::outs() << use.getOwner()->getName().stripDialect() << "#" << use.getOperandNumber();
  });
  llvm::outs() << "\n";
}

static void printSlice(StringRef title, const llvm::SetVector<Operation *> &slice) {
  auto names = llvm::map_range(slice, [](Operation *op) { return op->getName().getStringRef(); });
  llvm::outs() << title << ": " << llvm::join(names, " ") << "\n";
}

static void printCounts(ModuleOp module) {
  llvm::StringMap<unsigned> counts;
  unsigned total = 0;
  module.walk([&](Operation *op) {
    ++total;
    ++counts[llvm::StringSwitch<StringRef>(op->getName().getDialectNamespace())
                 .Case("arith", "arithmetic")
                 .Cases("scf", "cf", "control")
                 .Default("structure")];
  });
  std::vector<std::pair<std::string, unsigned>> sorted;
  for (const auto &entry : counts)
    sorted.emplace_back(entry.getKey().str(), entry.getValue());
  llvm::sort(sorted, llvm::less_first());
  for (const auto &[kind, count] : sorted)
    llvm::outs() << llvm::left_justify(kind, 12)
                 << llvm::format("%3u %5.1f%%\n", count, 100.0 * count / total);
}

int main() {
  MLIRContext context;
  context.getOrLoadDialect<arith::ArithDialect>();
  context.getOrLoadDialect<func::FuncDialect>();
  context.getOrLoadDialect<scf::SCFDialect>();
  llvm::SourceMgr sourceMgr;
  sourceMgr.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(source, "report.mlir"), llvm::SMLoc());
  SourceMgrDiagnosticHandler handler(sourceMgr, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sourceMgr, &context);
  if (!module)
    return 1;
  printNesting(*module, 0);

  auto main = SymbolTable(*module).lookup<func::FuncOp>("main");
  AsmState state(main);
  for (BlockArgument arg : main.getArguments())
    printUses(arg, state);
  main.walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (OpResult result : op->getResults())
      printUses(result, state);
  });

  llvm::SetVector<Operation *> forward, backward;
  getForwardSlice(main.getArgument(0), &forward);
  printSlice("depends on %arg0", forward);
  BackwardSliceOptions options;
  options.omitBlockArguments = true;
  options.inclusive = true;
  main.walk([&](arith::AddIOp add) { (void)getBackwardSlice(add.getOperation(), &backward, options); });
  printSlice("the sum needs", backward);

  for (auto function : module->getOps<func::FuncOp>()) {
    auto uses = function.getSymbolUses(*module);
    llvm::outs() << "@" << function.getSymName() << (function.isExternal() ? " is declared" : " is defined")
                 << " and has " << llvm::range_size(*uses) << " callers\n";
  }
  printCounts(*module);
}
