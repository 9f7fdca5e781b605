// A backward dataflow analysis, "which stores does this value reach", and what DeadCodeAnalysis finds.
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/SparseAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

#include <set>

using namespace mlir;
using namespace mlir::dataflow;

struct Sinks {
  std::set<std::string> names;

  static Sinks meet(Sinks a, const Sinks &b) {
    a.names.insert(b.names.begin(), b.names.end());
    return a;
  }
  static Sinks join(const Sinks &a, const Sinks &b) { return meet(a, b); }
  bool operator==(const Sinks &other) const { return names == other.names; }
  void print(raw_ostream &os) const {
    for (const std::string &name : names)
      os << ' ' << name;
  }
};

struct SinkAnalysis : SparseBackwardDataFlowAnalysis<Lattice<Sinks>> {
  using SparseBackwardDataFlowAnalysis::SparseBackwardDataFlowAnalysis;

  void add(Lattice<Sinks> *lattice, const std::string &name) {
    propagateIfChanged(lattice, lattice->meet(Sinks{{name}}));
  }
  LogicalResult visitOperation(Operation *op, ArrayRef<Lattice<Sinks> *> operands,
                               ArrayRef<const Lattice<Sinks> *> results) override {
    if (auto sink = op->getAttrOfType<StringAttr>("sink"))
      add(operands[0], sink.str());
    for (const Lattice<Sinks> *result : results)
      for (Lattice<Sinks> *operand : operands)
        meet(operand, *result);
    return success();
  }
  void visitBranchOperand(OpOperand &operand) override { add(getLatticeElement(operand.get()), "branch"); }
  void visitCallOperand(OpOperand &operand) override { add(getLatticeElement(operand.get()), "call"); }
  void setToExitState(Lattice<Sinks> *lattice) override { add(lattice, "exit"); }
};

constexpr const char *kProgram = R"(
  func.func private @outside(i32)
  func.func private @second(%a: i32, %b: i32) -> i32 { return %b : i32 }
  func.func private @uncalled() { return }
  func.func @main(%m: memref<i32>, %flag: i1, %n: index, %a: i32, %b: i32, %c: i32, %d: i32, %e: i32) -> i32 {
    %true = arith.constant true
    %picked = func.call @second(%a, %b) : (i32, i32) -> i32
    %x, %y = scf.for %i = %n to %n step %n iter_args(%p = %picked, %q = %c) -> (i32, i32) {
      memref.store %q, %m[] {sink = "loop"} : memref<i32>
      scf.yield %p, %d : i32, i32
    }
    cf.cond_br %flag, ^left(%x : i32), ^right
  ^left(%l: i32):
    memref.store %l, %m[] {sink = "left"} : memref<i32>
    cf.cond_br %true, ^right, ^never
  ^right:
    func.call @outside(%e) : (i32) -> ()
    return %y : i32
  ^never:
    memref.store %a, %m[] {sink = "never"} : memref<i32>
    return %a : i32
  })";

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, scf::SCFDialect, cf::ControlFlowDialect, memref::MemRefDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  SymbolTableCollection symbolTables;
  DataFlowSolver solver;
  solver.load<DeadCodeAnalysis>();
  solver.load<SparseConstantPropagation>();
  solver.load<SinkAnalysis>(symbolTables);
  if (failed(solver.initializeAndRun(*module)))
    return 1;

  for (auto function : module->getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    llvm::outs() << function.getName() << ':';
    for (Block &block : function.getBody()) {
      const auto *state = solver.lookupState<Executable>(solver.getProgramPointBefore(&block));
      llvm::outs() << (state && state->isLive() ? " live" : " dead");
    }
    const auto *callers = solver.lookupState<PredecessorState>(solver.getProgramPointAfter(function));
    llvm::outs() << ", " << callers->getKnownPredecessors().size() << " calls"
                 << (callers->allPredecessorsKnown() ? "\n" : " and others\n");
    for (BlockArgument argument : function.getArguments()) {
      llvm::outs() << "  argument " << argument.getArgNumber() << ':';
      if (const auto *sinks = solver.lookupState<Lattice<Sinks>>(Value(argument)))
        sinks->print(llvm::outs());
      llvm::outs() << '\n';
    }
  }
}
