// Two dense analyses. Forward: which stores may have been the last to each buffer? Backward: which loads may
// still come? A file's name as the argument replaces the program below.
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/DenseAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

#include <set>

using namespace mlir;
using namespace mlir::dataflow;

unsigned getLine(Operation *op) { return cast<FileLineColLoc>(op->getLoc()).getLine(); }

/// A set of accesses, each with its line. Line 0 stands for code that is out of sight.
template <int Direction> struct Accesses : AbstractDenseLattice {
  using AbstractDenseLattice::AbstractDenseLattice;
  using Set = std::set<std::pair<unsigned, const void *>>;

  ChangeResult add(const Set &more) {
    size_t oldSize = all.size();
    all.insert(more.begin(), more.end());
    return all.size() == oldSize ? ChangeResult::NoChange : ChangeResult::Change;
  }
  ChangeResult join(const AbstractDenseLattice &other) override {
    return add(static_cast<const Accesses &>(other).all);
  }
  ChangeResult meet(const AbstractDenseLattice &other) override { return join(other); }
  /// What is left once `buffer` is overwritten.
  Set without(Value buffer) const {
    Set rest = all;
    std::erase_if(rest, [&](const auto &access) { return access.second == buffer.getAsOpaquePointer(); });
    return rest;
  }
  void print(raw_ostream &os) const override {
    for (auto [line, buffer] : all)
      os << ' ' << line;
  }
  Set all;
};
using Stores = Accesses<1>;
using Loads = Accesses<-1>;

struct LastStores : DenseForwardDataFlowAnalysis<Stores> {
  using DenseForwardDataFlowAnalysis::DenseForwardDataFlowAnalysis;

  LogicalResult visitOperation(Operation *op, const Stores &before, Stores *after) override {
    Stores::Set stores = before.all;
    if (auto store = dyn_cast<memref::StoreOp>(op)) {
      stores = before.without(store.getMemRef());
      stores.insert({getLine(op), store.getMemRef().getAsOpaquePointer()});
    }
    propagateIfChanged(after, after->add(stores));
    return success();
  }
  /// Going around a loop leaves a mark: 100 and the loop's line.
  void visitRegionBranchControlFlowTransfer(RegionBranchOpInterface branch, std::optional<unsigned> from,
                                            std::optional<unsigned> to, const Stores &before,
                                            Stores *after) override {
    join(after, before);
    if (from && to && *from >= *to)
      propagateIfChanged(after, after->add({{100 + getLine(branch), nullptr}}));
  }
  void setToEntryState(Stores *lattice) override {
    propagateIfChanged(lattice, lattice->add({{0, nullptr}}));
  }
};

struct NextLoads : DenseBackwardDataFlowAnalysis<Loads> {
  using DenseBackwardDataFlowAnalysis::DenseBackwardDataFlowAnalysis;

  LogicalResult visitOperation(Operation *op, const Loads &after, Loads *before) override {
    auto store = dyn_cast<memref::StoreOp>(op);
    Loads::Set loads = store ? after.without(store.getMemRef()) : after.all;
    if (auto load = dyn_cast<memref::LoadOp>(op))
      loads.insert({getLine(op), load.getMemRef().getAsOpaquePointer()});
    propagateIfChanged(before, before->add(loads));
    return success();
  }
  /// Entering a callee leaves a mark: 100 and the call's line.
  void visitCallControlFlowTransfer(CallOpInterface call, CallControlFlowAction action, const Loads &after,
                                    Loads *before) override {
    DenseBackwardDataFlowAnalysis::visitCallControlFlowTransfer(call, action, after, before);
    if (action == CallControlFlowAction::EnterCallee)
      propagateIfChanged(before, before->add({{100 + getLine(call), nullptr}}));
  }
  void setToExitState(Loads *lattice) override { propagateIfChanged(lattice, lattice->add({{0, nullptr}})); }
};

constexpr const char *kProgram = R"(func.func private @outside()
  func.func private @set(%p: memref<i32>, %v: i32) {
    memref.store %v, %p[] : memref<i32>
    %0 = memref.load %p[] : memref<i32>
    return
  }
  func.func @main(%x: memref<i32>, %y: memref<i32>, %v: i32, %c: i1, %n: index) {
    %true = arith.constant true
    memref.store %v, %x[] : memref<i32>
    scf.if %c {
      memref.store %v, %x[] : memref<i32>
    }
    scf.for %i = %n to %n step %n {
      %0 = memref.load %x[] : memref<i32>
      memref.store %0, %y[] : memref<i32>
    }
    cf.cond_br %true, ^head, ^never
  ^never:
    memref.store %v, %y[] : memref<i32>
    cf.br ^head
  ^head:
    %1 = memref.load %y[] : memref<i32>
    func.call @set(%y, %1) : (memref<i32>, i32) -> ()
    memref.store %1, %x[] : memref<i32>
    cf.cond_br %c, ^head, ^exit
  ^exit:
    func.call @outside() : () -> ()
    %2 = memref.load %x[] : memref<i32>
    return
  })";

int main(int argc, char **argv) {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, scf::SCFDialect, cf::ControlFlowDialect, memref::MemRefDialect>();
  OwningOpRef<ModuleOp> module = argc > 1 ? parseSourceFile<ModuleOp>(argv[1], &context)
                                          : parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  for (bool followsCalls : {true, false}) {
    SymbolTableCollection symbolTables;
    DataFlowSolver solver(DataFlowConfig().setInterprocedural(followsCalls));
    solver.load<DeadCodeAnalysis>();
    solver.load<SparseConstantPropagation>();
    solver.load<LastStores>();
    solver.load<NextLoads>(symbolTables);
    if (failed(solver.initializeAndRun(*module)))
      return 1;

    module->walk([&](Operation *op) {
      if (!isa<memref::LoadOp, memref::StoreOp>(op))
        return;
      llvm::outs() << "line " << getLine(op) << ": after the stores";
      if (const auto *stores = solver.lookupState<Stores>(solver.getProgramPointBefore(op)))
        stores->print(llvm::outs());
      llvm::outs() << ", before the loads";
      if (const auto *loads = solver.lookupState<Loads>(solver.getProgramPointAfter(op)))
        loads->print(llvm::outs());
      llvm::outs() << '\n';
    });
  }
}
