// --sccp, sparse conditional constant propagation: finds constants and dead branches together, and then puts
// the constants in place.
//
// Together they find more than each could by turns. In `%x = 1; while (...) { if (%x != 1) %x = 2 }`, the
// branch is dead only because %x is 1, and %x is 1 only because the branch is dead.
#include "Transforms/ConstantPool.h"
#include "minir/Analysis/DataFlow/Utils.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace {

/// Replaces each value that the solver found constant.
class ConstantReplacer {
public:
  explicit ConstantReplacer(const DataFlowSolver &solver) : solver(solver) {}

  void replaceIn(Operation *root) {
    addBlocksOf(root);
    while (!blocks.empty()) {
      Block *block = blocks.pop_back_val();
      for (Operation &op : make_early_inc_range(*block)) {
        bool areAllReplaced = op.getNumResults() != 0;
        for (Value result : op.getResults())
          areAllReplaced &= replace(result);
        if (areAllReplaced && wouldOpBeTriviallyDead(&op))
          op.erase();
        else
          addBlocksOf(&op);
      }
      for (Value argument : block->getArguments())
        replace(argument);
    }
  }

private:
  void addBlocksOf(Operation *op) {
    for (Region &region : op->getRegions())
      for (Block &block : reverse(region))
        blocks.push_back(&block);
  }

  bool replace(Value value) {
    const auto *lattice = solver.lookupState<dataflow::Lattice<dataflow::ConstantValue>>(value);
    if (!lattice || !lattice->getValue().getConstantValue())
      return false;
    const dataflow::ConstantValue &fact = lattice->getValue();
    Operation *constant = pool.getOrCreate(value.getParentBlock(), fact.getConstantDialect(),
                                           fact.getConstantValue(), value.getType());
    if (constant)
      value.replaceAllUsesWith(constant->getResult(0));
    return constant;
  }

  const DataFlowSolver &solver;
  SmallVector<Block *> blocks;
  detail::ConstantPool pool;
};

struct SCCP : PassWrapper<SCCP, OperationPass<>> {
  StringRef getName() const override { return "SCCP"; }
  StringRef getArgument() const override { return "sccp"; }
  StringRef getDescription() const override { return "Find constants through branches, loops and calls"; }

  void runOnOperation() override {
    DataFlowSolver solver;
    dataflow::loadBaselineAnalyses(solver);
    if (failed(solver.initializeAndRun(getOperation())))
      return signalPassFailure();
    ConstantReplacer(solver).replaceIn(getOperation());
  }
};

} // namespace

std::unique_ptr<Pass> createSCCPPass() { return std::make_unique<SCCP>(); }

} // namespace minir
