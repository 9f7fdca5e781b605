// What calls, branches and loops have in common.
#include "minir/Interfaces/ControlFlowInterfaces.h"

#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Interfaces/LoopLikeInterface.h"

namespace minir {

Operation *CallOpInterface::resolveCallable(SymbolTableCollection *symbolTables) const {
  CallInterfaceCallable callable = getCallableForCallee();
  if (auto value = dyn_cast<Value>(callable))
    return value.getDefiningOp();
  auto symbol = cast<SymbolRefAttr>(callable);
  return symbolTables ? symbolTables->lookupNearestSymbolFrom(*this, symbol)
                      : SymbolTable::lookupNearestSymbolFrom(*this, symbol);
}

std::optional<BlockArgument> BranchOpInterface::getSuccessorBlockArgument(unsigned operandIndex) const {
  Operation *op = getOperation();
  OpOperand *operand = &op->getOpOperand(operandIndex);
  for (unsigned i = 0; i < op->getNumSuccessors(); ++i)
    if (SuccessorOperands passed = getSuccessorOperands(i);
        operand >= passed.begin() && operand < passed.end())
      return op->getSuccessor(i)->getArgument(operand - passed.begin());
  return std::nullopt;
}

LogicalResult BranchOpInterface::verifyTrait(Operation *op) {
  // The op's own verifier goes first: it vouches for getSuccessorOperands.
  if (auto *verify = op->getInfo().verify; verify && failed(verify(op)))
    return failure();
  for (unsigned i = 0; i < op->getNumSuccessors(); ++i) {
    OperandRange passed = BranchOpInterface(op).getSuccessorOperands(i);
    Block *successor = op->getSuccessor(i);
    if (passed.size() != successor->getNumArguments())
      return op->emitError() << "branch has " << passed.size() << " operands for successor #" << i
                             << ", but the block has " << successor->getNumArguments() << " arguments";
    for (unsigned j = 0; j < passed.size(); ++j)
      if (Type expected = successor->getArgument(j).getType(); passed[j].getType() != expected)
        return op->emitError() << "type mismatch for argument #" << j << " of successor #" << i
                               << ": expected " << expected << ", but got " << passed[j].getType();
  }
  return success();
}

SmallVector<Region *> LoopLikeOpInterface::getLoopRegionsByDefault() const {
  SmallVector<Region *> regions;
  for (Region &region : getOperation()->getRegions())
    regions.push_back(&region);
  return regions;
}

} // namespace minir
