// A backward data-flow analysis, cached by the pass manager: which values are live at the start of each
// block. It is checked against the library's Liveness, and reported beside dominators and post-dominators.
#include "mlir/Analysis/Liveness.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace {

constexpr llvm::StringLiteral source = R"mlir(
func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^head(%start, %c0 : i32, i32)
^head(%n: i32, %steps: i32):
  %done = arith.cmpi eq, %n, %c1 : i32
  cf.cond_br %done, ^exit, ^test
^test:
  %odd = arith.trunci %n : i32 to i1
  cf.cond_br %odd, ^grow, ^shrink
^grow:
  %triple = arith.muli %n, %c3 : i32
  %more = arith.addi %triple, %c1 : i32
  cf.br ^latch(%more : i32)
^shrink:
  %half = arith.shrui %n, %c1 : i32
  cf.br ^latch(%half : i32)
^latch(%next: i32):
  %count = arith.addi %steps, %c1 : i32
  cf.br ^head(%next, %count : i32, i32)
^exit:
  return %steps : i32
}
)mlir";

class LiveValues {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LiveValues)

  explicit LiveValues(Operation *function) {
    llvm::outs() << "analysing " << SymbolTable::getSymbolName(function) << "\n";
    Region &body = function->getRegion(0);
    for (Block &block : body) {
      values.append(block.args_begin(), block.args_end());
      for (Operation &op : block)
        llvm::append_range(values, op.getResults());
    }
    for (auto [index, value] : llvm::enumerate(values))
      numbers.try_emplace(value, index);

    llvm::SetVector<Block *> worklist;
    for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&body.front())) {
      liveIn[block].resize(values.size());
      worklist.insert(block);
    }
    while (!worklist.empty()) {
      Block *block = worklist.pop_back_val();
      if (update(block))
        worklist.insert(block->pred_begin(), block->pred_end());
    }
  }

  SmallVector<Value> getLiveIn(Block *block) const {
    SmallVector<Value> live;
    for (unsigned number : liveIn.at(block).set_bits())
      live.push_back(values[number]);
    return live;
  }

private:
  bool update(Block *block) {
    llvm::BitVector live(values.size());
    for (Block *successor : block->getSuccessors())
      live |= liveIn[successor];
    for (Operation &op : llvm::reverse(*block)) {
      for (Value result : op.getResults())
        live.reset(numbers[result]);
      for (Value operand : op.getOperands())
        live.set(numbers.lookup(operand));
    }
    for (Value argument : block->getArguments())
      live.reset(numbers[argument]);
    return std::exchange(liveIn[block], live) != live;
  }

  SmallVector<Value> values;
  DenseMap<Value, unsigned> numbers;
  DenseMap<Block *, llvm::BitVector> liveIn;
};

struct PrintLiveValues : PassWrapper<PrintLiveValues, InterfacePass<FunctionOpInterface>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintLiveValues)

  void runOnOperation() override {
    const LiveValues &live = getAnalysis<LiveValues>();
    Liveness &reference = getAnalysis<Liveness>();
    for (Block &block : getOperation().getFunctionBody()) {
      block.printAsOperand(llvm::outs());
      llvm::outs() << " needs";
      for (Value value : live.getLiveIn(&block)) {
        value.printAsOperand(llvm::outs() << " ", OpPrintingFlags());
        if (!reference.getLiveIn(&block).contains(value))
          signalPassFailure();
      }
      llvm::outs() << " and passes on " << reference.getLiveOut(&block).size() << "\n";
    }
    markAllAnalysesPreserved();
  }
};

struct PrintLoops : PassWrapper<PrintLoops, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintLoops)

  void runOnOperation() override {
    auto &dominance = getAnalysis<DominanceInfo>();
    auto &postDominance = getAnalysis<PostDominanceInfo>();
    DenseMap<Block *, int> ids;
    for (auto it : llvm::enumerate(getOperation().getBlocks()))
      ids[&it.value()] = it.index();

    for (Block &block : getOperation()) {
      for (Block *successor : block.getSuccessors())
        if (dominance.dominates(successor, &block))
          llvm::outs() << "back edge " << ids[&block] << " -> " << ids[successor] << " carries "
                       << getAnalysis<LiveValues>().getLiveIn(successor).size() << "\n";
      if (auto branch = dyn_cast<cf::CondBranchOp>(block.getTerminator())) {
        Block *yes = branch.getTrueDest(), *no = branch.getFalseDest();
        llvm::outs() << "fork " << ids[dominance.findNearestCommonDominator(yes, no)] << " joins at "
                     << ids[postDominance.findNearestCommonDominator(yes, no)] << "\n";
      }
      if (postDominance.postDominates(&block, &getOperation().front()))
        llvm::outs() << "block " << ids[&block] << " always runs\n";
    }
  }
};

} // namespace

int main() {
  MLIRContext context;
  context.disableMultithreading();
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(source, &context);
  PassManager pm(&context, ModuleOp::getOperationName());
  OpPassManager &functions = pm.nest<func::FuncOp>();
  functions.addPass(std::make_unique<PrintLiveValues>());
  functions.addPass(std::make_unique<PrintLoops>());
  return failed(pm.run(*module));
}
