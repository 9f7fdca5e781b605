// A dataflow analysis of your own: which integers are even, and which odd. It only knows two ops; loops,
// branches and calls come with the base class.
#include "minir/Analysis/DataFlow/Utils.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/Matchers.h"
#include "minir/Parser/Parser.h"

using namespace minir;
using namespace minir::dataflow;

/// The fact about a value: the set of what its lowest bit may be. It starts empty and only grows.
struct Parity {
  bool mayBeEven = false, mayBeOdd = false;

  static Parity join(Parity a, Parity b) { return {a.mayBeEven || b.mayBeEven, a.mayBeOdd || b.mayBeOdd}; }
  bool operator==(const Parity &) const = default;
  void print(raw_ostream &os) const {
    constexpr const char *kNames[2][2] = {{"never computed", "odd"}, {"even", "even or odd"}};
    os << kNames[mayBeEven][mayBeOdd];
  }
};

constexpr Parity kEither = {true, true};

/// The parity of the op's result, given those of its operands.
Parity transfer(Operation *op, ArrayRef<const Lattice<Parity> *> operands) {
  if (APInt constant; matchPattern(op, m_ConstantInt(&constant)))
    return {!constant[0], constant[0]};
  if (!isa<arith::AddIOp, arith::MulIOp>(op))
    return kEither;

  Parity a = operands[0]->getValue(), b = operands[1]->getValue();
  bool bothEven = a.mayBeEven && b.mayBeEven, bothOdd = a.mayBeOdd && b.mayBeOdd;
  bool mixed = (a.mayBeEven && b.mayBeOdd) || (a.mayBeOdd && b.mayBeEven);
  return isa<arith::AddIOp>(op) ? Parity{bothEven || bothOdd, mixed} : Parity{bothEven || mixed, bothOdd};
}

struct ParityAnalysis : SparseForwardDataFlowAnalysis<Lattice<Parity>> {
  using SparseForwardDataFlowAnalysis::SparseForwardDataFlowAnalysis;

  LogicalResult visitOperation(Operation *op, ArrayRef<const Lattice<Parity> *> operands,
                               ArrayRef<Lattice<Parity> *> results) override {
    for (Lattice<Parity> *result : results)
      propagateIfChanged(result, result->join(transfer(op, operands)));
    return success();
  }
  void setToEntryState(Lattice<Parity> *lattice) override {
    propagateIfChanged(lattice, lattice->join(kEither));
  }
};

constexpr StringRef kProgram = R"(
  func.func private @twice(%x: index) -> index {
    %two = arith.constant 2 : index
    %product = arith.muli %x, %two : index
    return %product : index
  }
  func.func @main(%n: index) -> (index, index, index) {
    %one = arith.constant 1 : index
    %sum, %count = scf.for %i = %one to %n step %one iter_args(%s = %one, %c = %one) -> (index, index) {
      %even = func.call @twice(%i) : (index) -> index
      %nextSum = arith.addi %s, %even : index
      %nextCount = arith.addi %c, %one : index
      scf.yield %nextSum, %nextCount : index, index
    }
    %more = arith.addi %sum, %one : index
    return %sum, %count, %more : index, index, index
  })";

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, scf::SCFDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  DataFlowSolver solver;
  loadBaselineAnalyses(solver);
  solver.load<ParityAnalysis>();
  if (failed(solver.initializeAndRun(*module)))
    return 1;

  module->walk([&](func::ReturnOp op) {
    for (OpOperand &result : op->getOpOperands())
      outs() << op->getParentOfType<func::FuncOp>().getName() << " result " << result.getOperandNumber()
             << " is " << *solver.lookupState<Lattice<Parity>>(result.get()) << '\n';
  });
}
