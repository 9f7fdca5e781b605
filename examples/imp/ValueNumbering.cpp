// Value numbering: two ops without effects, of the same kind and on the same values, give the same value. The
// later can go if the earlier dominates it.
//
//   ^entry:  %0 = addi %a, %b
//   ^then:   %1 = addi %b, %a          is %0, since addi is commutative
//            %2 = muli %1, %1          which makes this muli %0, %0
//   ^else:   %3 = muli %0, %0          stays: ^then does not dominate ^else
//
// In SSA a value is its own number, so replacing %1 at once is all the numbering that is needed.
#include "imp/Imp.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/Dominance.h"
#include "minir/IR/OperationEquivalence.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace imp {
namespace {

struct ValueNumbering : PassWrapper<ValueNumbering, OperationPass<func::FuncOp>> {
  StringRef getArgument() const override { return "value-numbering"; }
  StringRef getDescription() const override { return "Replace an op by an equal one that dominates it"; }

  void runOnOperation() override {
    DominanceInfo &dominance = getAnalysis<DominanceInfo>();
    DenseMap<uint64_t, SmallVector<Operation *, 1>> opsByHash;
    for (Block *block : dominance.getBlocksInTreeOrder(getOperation().getBody())) {
      for (Operation &op : make_early_inc_range(block->without_terminator())) {
        if (!isMemoryEffectFree(&op))
          continue;
        // In this order, an op that does not dominate the current one will dominate no later one.
        SmallVector<Operation *, 1> &earlier = opsByHash[OperationEquivalence::computeHash(&op)];
        while (!earlier.empty() && !dominance.dominates(earlier.back(), &op))
          earlier.pop_back();
        auto twin = find_if(
            earlier, [&](Operation *other) { return OperationEquivalence::isEquivalentTo(other, &op); });
        if (twin == earlier.end()) {
          earlier.push_back(&op);
        } else {
          op.replaceAllUsesWith(*twin);
          op.erase();
        }
      }
    }
    markAnalysesPreserved<DominanceInfo>();
  }
};

} // namespace

std::unique_ptr<Pass> createValueNumberingPass() { return std::make_unique<ValueNumbering>(); }

} // namespace imp
