// The rule of constant propagation: a result is whatever its op folds to.
#include "minir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "minir/Support/STLExtras.h"

namespace minir::dataflow {

void ConstantValue::print(raw_ostream &os) const {
  if (getConstantValue())
    os << getConstantValue();
  else
    os << (isUninitialized() ? "<UNINITIALIZED>" : "<UNKNOWN>");
}

/// What `op` would fold to if its operands were these constants; empty if it would stay. The constants are
/// only a guess so far, so whatever the fold changes in the op is undone.
static SmallVector<OpFoldResult> foldHypothetically(Operation *op, ArrayRef<Attribute> constants) {
  SmallVector<Value> operands(op->getOperands());
  SmallVector<Attribute> slots(op->getAttrSlots());
  SmallVector<OpFoldResult> results;
  if (failed(op->fold(constants, results)))
    return {};
  if (!equal(op->getOperands(), operands))
    op->setOperands(operands);
  for (unsigned slot = 0; slot < slots.size(); ++slot)
    if (op->getAttrSlots()[slot] != slots[slot])
      op->setAttrSlot(slot, slots[slot]);
  return results;
}

LogicalResult SparseConstantPropagation::visitOperation(Operation *op,
                                                        ArrayRef<const Lattice<ConstantValue> *> operands,
                                                        ArrayRef<Lattice<ConstantValue> *> results) {
  SmallVector<Attribute> constants;
  for (const Lattice<ConstantValue> *operand : operands) {
    if (operand->getValue().isUninitialized())
      return success(); // We are called again when it is reached.
    constants.push_back(operand->getValue().getConstantValue());
  }

  // A change inside a region could not be undone.
  SmallVector<OpFoldResult> folded;
  if (op->getNumRegions() == 0)
    folded = foldHypothetically(op, constants);
  if (folded.size() != results.size()) {
    setAllToEntryStates(results);
    return success();
  }
  for (auto [result, outcome] : zip(results, folded)) {
    if (auto constant = dyn_cast<Attribute>(outcome))
      propagateIfChanged(result, result->join(ConstantValue(constant, op->getDialect())));
    else if (auto value = dyn_cast<Value>(outcome); value && value.getDefiningOp() != op)
      join(result, *getLatticeElementFor(getProgramPointAfter(op), value));
    else
      setToEntryState(result);
  }
  return success();
}

void SparseConstantPropagation::setToEntryState(Lattice<ConstantValue> *lattice) {
  propagateIfChanged(lattice, lattice->join(ConstantValue::getUnknownConstant()));
}

} // namespace minir::dataflow
