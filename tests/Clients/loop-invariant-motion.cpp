// Loop-invariant code motion written out, and checked against the library's own.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;

static const char *source = R"mlir(
func.func @scale(%m: memref<?x8xf32>, %factor: memref<f32>, %a: f32, %n: index, %d: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %a) -> (f32) {
    %c8 = arith.constant 8 : index
    %row = scf.for %j = %c0 to %c8 step %c1 iter_args(%inner = %outer) -> (f32) {
      %square = arith.mulf %a, %a : f32
      %half = arith.divui %i, %c8 : index
      %risky = arith.divui %half, %d : index
      %f = memref.load %factor[] : memref<f32>
      %x = memref.load %m[%risky, %j] : memref<?x8xf32>
      %y = arith.mulf %x, %square : f32
      memref.store %y, %m[%i, %j] : memref<?x8xf32>
      %next = arith.addf %inner, %f : f32
      scf.yield %next : f32
    }
    scf.yield %row : f32
  }
  return %sum : f32
}
)mlir";

static std::string toString(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().useLocalScope());
  return os.str();
}

static void describe(scf::ForOp loop) {
  unsigned depth = 0;
  for (auto outer = loop->getParentOfType<scf::ForOp>(); outer; outer = outer->getParentOfType<scf::ForOp>())
    ++depth;
  llvm::outs() << "loop at depth " << depth << " with " << loop.getNumRegionIterArgs() << " carried value";
  if (std::optional<int64_t> bound = getConstantIntValue(*loop.getSingleUpperBound()))
    llvm::outs() << ", up to " << *bound;
  llvm::outs() << "\n";

  for (auto effects : loop.getOps<MemoryEffectOpInterface>()) {
    SmallVector<MemoryEffects::EffectInstance> instances;
    effects.getEffects(instances);
    for (const auto &instance : instances)
      llvm::outs().indent(2) << effects->getName()
                             << (isa<MemoryEffects::Write>(instance.getEffect()) ? " writes " : " reads ")
                             << instance.getValue().getType() << "\n";
  }
}

static size_t hoist(LoopLikeOpInterface loop) {
  llvm::SmallPtrSet<Operation *, 8> invariant;
  SmallVector<Operation *> inOrder;
  for (Region *region : loop.getLoopRegions()) {
    for (Operation &op : region->getOps()) {
      if (op.hasTrait<OpTrait::IsTerminator>() || op.getNumRegions() != 0 || !isPure(&op))
        continue;
      if (llvm::all_of(op.getOperands(), [&](Value operand) {
            return loop.isDefinedOutsideOfLoop(operand) || invariant.count(operand.getDefiningOp());
          })) {
        invariant.insert(&op);
        inOrder.push_back(&op);
      }
    }
  }
  for (Operation *op : inOrder)
    loop.moveOutOfLoop(op);
  return inOrder.size();
}

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect, scf::SCFDialect>();
  OwningOpRef<ModuleOp> ours = parseSourceString<ModuleOp>(source, &context);
  OwningOpRef<ModuleOp> byUtility = ours->clone();
  OwningOpRef<ModuleOp> byPass(cast<ModuleOp>(ours.get()->clone()));

  ours->walk<WalkOrder::PreOrder>(describe);
  ours->walk([](LoopLikeOpInterface loop) { llvm::outs() << "hoisted " << hoist(loop) << "\n"; });
  byUtility->walk([](LoopLikeOpInterface loop) { moveLoopInvariantCode(loop); });
  auto pm = PassManager::on<ModuleOp>(&context);
  pm.nest<func::FuncOp>().addPass(createLoopInvariantCodeMotionPass());
  if (failed(pm.run(*byPass)) || failed(verify(*ours)))
    return 1;

  llvm::outs() << "utility agrees: " << (toString(*ours) == toString(*byUtility)) << "\n";
  llvm::outs() << "pass agrees: "
               << OperationEquivalence::isEquivalentTo(*ours, *byPass, OperationEquivalence::IgnoreLocations)
               << "\n";
  ours->print(llvm::outs());
}
