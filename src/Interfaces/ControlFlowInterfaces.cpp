// What calls, branches and loops have in common.
#include "minir/Interfaces/ControlFlowInterfaces.h"

#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Interfaces/LoopLikeInterface.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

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

void BranchOpInterface::setSuccessorOperandsByDefault(ArrayRef<SmallVector<Value, 2>> operands) const {
  for (unsigned i = 0; i < operands.size(); ++i)
    if (SuccessorOperands passed = getSuccessorOperands(i);
        ValueRange(passed.getAsOperandRange()) != ValueRange(operands[i]))
      passed.assign(operands[i]);
}

SmallVector<SmallVector<Value, 2>, 2> BranchOpInterface::getAllSuccessorOperands() const {
  SmallVector<SmallVector<Value, 2>, 2> operands;
  for (unsigned i = 0; i < getOperation()->getNumSuccessors(); ++i)
    operands.emplace_back(getSuccessorOperands(i).getAsOperandRange());
  return operands;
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

bool RegionBranchOpInterface::isRepetitiveRegion(unsigned index) const {
  SetVector<Region *> reached;
  auto addSuccessorsOf = [&](Region *region) {
    SmallVector<RegionSuccessor, 2> successors;
    getSuccessorRegions(region, successors);
    for (RegionSuccessor successor : successors)
      if (!successor.isParent())
        reached.insert(successor.getSuccessor());
  };
  addSuccessorsOf(&getRegion(index));
  for (size_t next = 0; next < reached.size(); ++next)
    addSuccessorsOf(reached[next]);
  return reached.contains(&getRegion(index));
}

bool RegionBranchOpInterface::hasLoop() const {
  return any_of(seq(getOperation()->getNumRegions()),
                [&](unsigned index) { return isRepetitiveRegion(index); });
}

static LogicalResult verifyRegionEdge(RegionBranchOpInterface op, RegionBranchPoint from, OperandRange sent,
                                      RegionSuccessor to) {
  auto emitEdgeError = [&] {
    auto describe = [](Region *region, const char *ofParent) {
      return region ? "region #" + std::to_string(region->getRegionNumber()) : ofParent;
    };
    return op.emitOpError() << "along the control flow edge from "
                            << describe(from.getRegionOrNull(), "its operands") << " to "
                            << describe(to.getSuccessor(), "its results") << ": ";
  };
  ValueRange received = to.getSuccessorInputs();
  if (sent.size() != received.size())
    return emitEdgeError() << sent.size() << " values are sent, but " << received.size() << " are expected";
  for (size_t i : seq(sent.size()))
    if (!op.areTypesCompatible(sent[i].getType(), received[i].getType()))
      return emitEdgeError() << "value #" << i << " is " << sent[i].getType() << ", but must be "
                             << received[i].getType();
  return success();
}

LogicalResult RegionBranchOpInterface::verifyRegionTrait(Operation *op) {
  RegionBranchOpInterface branch(op);
  SmallVector<RegionSuccessor, 2> successors;
  branch.getSuccessorRegions(RegionBranchPoint::parent(), successors);
  for (RegionSuccessor to : successors)
    if (failed(
            verifyRegionEdge(branch, RegionBranchPoint::parent(), branch.getEntrySuccessorOperands(to), to)))
      return failure();

  for (Block &block : op->getBlocks()) {
    auto terminator = block.empty() ? nullptr : dyn_cast<RegionBranchTerminatorOpInterface>(&block.back());
    if (!terminator)
      continue;
    successors.clear();
    branch.getSuccessorRegions(block.getParent(), successors);
    for (RegionSuccessor to : successors)
      if (failed(verifyRegionEdge(branch, block.getParent(), terminator.getSuccessorOperands(to), to)))
        return failure();
  }
  return success();
}

void RegionBranchTerminatorOpInterface::getSuccessorRegionsByDefault(
    ArrayRef<Attribute>, SmallVectorImpl<RegionSuccessor> &regions) const {
  Operation *op = getOperation();
  cast<RegionBranchOpInterface>(op->getParentOp()).getSuccessorRegions(op->getParentRegion(), regions);
}

const void *RegionBranchTerminatorOpInterface::findMethods(Operation *op) {
  return OpInterface::classof(op) ? OpInterface::findMethods(op) : &kMethodsOf<OpState>;
}

SmallVector<Region *> LoopLikeOpInterface::getLoopRegionsByDefault() const {
  SmallVector<Region *> regions;
  for (Region &region : getOperation()->getRegions())
    regions.push_back(&region);
  return regions;
}

} // namespace minir
