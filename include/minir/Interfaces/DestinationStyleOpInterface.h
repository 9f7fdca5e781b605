// Ops that are told where their output goes.
//
// Such an op has *inits*, a run of consecutive operands; all its other operands are *inputs*. It writes a
// memref init in place. For a tensor init it returns an updated copy. Invariant: result i has the type of
// init i.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// The operands of an op outside one run, as pointers.
class DpsInputOperandRange : public IndexedRange<DpsInputOperandRange, OpOperand *> {
public:
  DpsInputOperandRange() = default;
  explicit DpsInputOperandRange(MutableOperandRange inits)
      : operands(inits.getOwner()->getOpOperands()), gapStart(inits.begin() - operands.data()),
        gapLength(inits.size()) {}
  size_t size() const { return operands.size() - gapLength; }
  OpOperand *operator[](size_t index) const {
    return &operands[index < gapStart ? index : index + gapLength];
  }
  template <unsigned N> operator SmallVector<OpOperand *, N>() const { return {begin(), end()}; }

private:
  MutableArrayRef<OpOperand> operands;
  unsigned gapStart = 0, gapLength = 0;
};

/// An op implements this by defining `MutableOperandRange getDpsInitsMutable()`.
struct DestinationStyleOpInterface : OpInterface<DestinationStyleOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((MutableOperandRange, getDpsInitsMutable));

  int64_t getNumDpsInits() const { return getDpsInitsMutable().size(); }
  int64_t getNumDpsInputs() const { return getNumOperands() - getNumDpsInits(); }
  OperandRange getDpsInits() const { return getDpsInitsMutable(); }
  SmallVector<Value> getDpsInputs() const;
  DpsInputOperandRange getDpsInputOperands() const { return DpsInputOperandRange(getDpsInitsMutable()); }
  OpOperand *getDpsInputOperand(int64_t index) const { return getDpsInputOperands()[index]; }
  OpOperand *getDpsInitOperand(int64_t index) const { return &getDpsInitsMutable()[index]; }
  void setDpsInitOperand(int64_t index, Value value) const { getDpsInitOperand(index)->set(value); }

  bool isDpsInit(OpOperand *operand) const;
  bool isDpsInput(OpOperand *operand) const { return !isDpsInit(operand); }
  /// Whether the operand is neither a tensor nor a memref.
  bool isScalar(OpOperand *operand) const {
    return !isa<TensorType, BaseMemRefType>(operand->get().getType());
  }
  OpResult getTiedOpResult(OpOperand *init) const;
  OpOperand *getTiedOpOperand(OpResult result) const { return getDpsInitOperand(result.getResultNumber()); }

  /// Whether some operand is a tensor and none is a memref.
  bool hasPureTensorSemantics() const;
  /// Whether some operand is a memref and none is a tensor.
  bool hasPureBufferSemantics() const;

  static LogicalResult verifyTrait(Operation *op);
};

} // namespace minir
