// What follows from knowing which operands of an op are its inits.

#include "minir/Interfaces/DestinationStyleOpInterface.h"

namespace minir {

template <class Wanted, class Unwanted> static bool hasOnlyOperandsOfKind(Operation *op) {
  bool found = false;
  for (Value operand : op->getOperands()) {
    if (isa<Unwanted>(operand.getType()))
      return false;
    found |= isa<Wanted>(operand.getType());
  }
  return found;
}

bool DestinationStyleOpInterface::hasPureTensorSemantics() const {
  return hasOnlyOperandsOfKind<TensorType, BaseMemRefType>(*this);
}

bool DestinationStyleOpInterface::hasPureBufferSemantics() const {
  return hasOnlyOperandsOfKind<BaseMemRefType, TensorType>(*this);
}

SmallVector<Value> DestinationStyleOpInterface::getDpsInputs() const {
  SmallVector<Value> inputs;
  for (OpOperand *operand : getDpsInputOperands())
    inputs.push_back(operand->get());
  return inputs;
}

bool DestinationStyleOpInterface::isDpsInit(OpOperand *operand) const {
  MutableOperandRange inits = getDpsInitsMutable();
  return inits.begin() <= operand && operand < inits.end();
}

OpResult DestinationStyleOpInterface::getTiedOpResult(OpOperand *init) const {
  return getOperation()->getResult(init - getDpsInitsMutable().begin());
}

LogicalResult DestinationStyleOpInterface::verifyTrait(Operation *op) {
  MutableOperandRange inits = DestinationStyleOpInterface(op).getDpsInitsMutable();
  unsigned numTensors = 0;
  for (OpOperand &init : inits) {
    Type type = init.get().getType();
    if (!isa<TensorType, BaseMemRefType>(type))
      return op->emitOpError() << "expected operand #" << init.getOperandNumber()
                               << ", an init, to be a tensor or a memref, got " << type;
    numTensors += isa<TensorType>(type);
  }
  if (numTensors != op->getNumResults())
    return op->emitOpError() << "expected one result for each of its " << numTensors << " tensor inits, got "
                             << op->getNumResults();
  for (OpResult result : op->getResults()) {
    Type initType = inits[result.getResultNumber()].get().getType();
    if (result.getType() != initType)
      return op->emitOpError() << "expected result #" << result.getResultNumber()
                               << " to have the type of its init, " << initType << ", got "
                               << result.getType();
  }
  return success();
}

} // namespace minir
