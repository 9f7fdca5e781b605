// A client of the range analysis, which finds the subscripts that need no check, and one of the loop
// analysis.
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::dataflow;

constexpr const char *kProgram = R"(
  func.func @subscripts(%m: memref<16xf32>, %byte: i8, %c: i1) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    scf.for %i = %c0 to %c8 step %c1 {
      %even = arith.muli %i, %c2 : index
      %0 = memref.load %m[%even] : memref<16xf32>
      %beyond = arith.addi %even, %c2 : index
      %1 = memref.load %m[%beyond] : memref<16xf32>
    }
    %signed = arith.index_cast %byte : i8 to index
    %2 = memref.load %m[%signed] : memref<16xf32>
    %rest = arith.remui %signed, %c8 : index
    cf.cond_br %c, ^join(%rest : index), ^join(%c8 : index)
  ^join(%either: index):
    %3 = memref.load %m[%either] : memref<16xf32>
    return
  }
  func.func @loops(%c: i1) {
    cf.br ^outer
  ^outer:
    cf.cond_br %c, ^inner, ^between
  ^inner:
    cf.cond_br %c, ^innerLatch, ^outerLatch
  ^innerLatch:
    cf.cond_br %c, ^inner, ^between
  ^outerLatch:
    cf.br ^outer
  ^between:
    cf.cond_br %c, ^self, ^left
  ^self:
    cf.cond_br %c, ^self, ^right
  ^left:
    cf.br ^right
  ^right:
    cf.cond_br %c, ^left, ^exit
  ^exit:
    return
  })";

LogicalResult reportSubscripts(func::FuncOp function) {
  DataFlowSolver solver;
  solver.load<DeadCodeAnalysis>();
  solver.load<IntegerRangeAnalysis>();
  if (failed(solver.initializeAndRun(function)))
    return failure();
  function.walk([&](memref::LoadOp load) {
    Value subscript = load.getIndices().front();
    const ConstantIntRanges &range =
        solver.lookupState<IntegerValueRangeLattice>(subscript)->getValue().getValue();
    llvm::outs() << range
                 << (range.umax().ult(load.getMemRefType().getDimSize(0)) ? " fits" : " needs a check")
                 << (succeeded(staticallyNonNegative(solver, subscript)) ? "\n" : ", and may be negative\n");
  });
  return success();
}

void reportLoops(func::FuncOp function) {
  DenseMap<Block *, int> numbers;
  for (Block &block : function.getBody())
    numbers.try_emplace(&block, int(numbers.size()));
  auto printBlocks = [&](StringRef title, ArrayRef<Block *> blocks) {
    llvm::outs() << title;
    for (Block *block : blocks)
      llvm::outs() << ' ' << (block ? numbers[block] : -1);
  };

  DominanceInfo dominance(function);
  CFGLoopInfo loops(dominance.getDomTree(&function.getBody()));
  for (CFGLoop *loop : loops.getLoopsInPreorder()) {
    SmallVector<Block *> exiting, exits;
    loop->getExitingBlocks(exiting);
    loop->getExitBlocks(exits);
    llvm::outs() << "depth " << loop->getLoopDepth() << ", " << loop->getSubLoops().size() << " inside";
    printBlocks(", blocks", loop->getBlocks());
    printBlocks(", exiting", exiting);
    printBlocks(", exits", exits);
    printBlocks(", latch and predecessor", {loop->getLoopLatch(), loop->getLoopPredecessor()});
    llvm::outs() << '\n';
  }
  for (CFGLoop *loop : loops)
    printBlocks("outermost", {loop->getHeader()});
  for (Block &block : function.getBody())
    llvm::outs() << ' ' << loops.getLoopDepth(&block);
  llvm::outs() << '\n';
}

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, scf::SCFDialect, cf::ControlFlowDialect, memref::MemRefDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module || failed(reportSubscripts(module->lookupSymbol<func::FuncOp>("subscripts"))))
    return 1;
  reportLoops(module->lookupSymbol<func::FuncOp>("loops"));
}
