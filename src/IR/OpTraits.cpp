// The checks that follow from an op's traits.
#include "minir/IR/OpTraits.h"

#include "IR/FieldChecks.h"
#include "minir/IR/TypeUtilities.h"

namespace minir {

LogicalResult detail::verifyParent(Operation *op, ArrayRef<StringRef> names) {
  return op->emitOpError() << "expects its parent op to be " << (names.size() > 1 ? "one of '" : "'") << names
                           << "'";
}

LogicalResult detail::verifyTerminators(Operation *op, StringRef name) {
  for (Region &region : op->getRegions())
    if (!region.empty() && (region.front().empty() || region.front().back().getName().getStringRef() != name))
      return op->emitOpError() << "expects regions to end with '" << name << "'";
  return success();
}

LogicalResult OpTrait::NoRegionArguments::verifyTrait(Operation *op) {
  for (Region &region : op->getRegions())
    if (region.getNumArguments() != 0)
      return op->emitOpError() << "region #" << region.getRegionNumber() << " should have no arguments";
  return success();
}

static SmallVector<Type> getOperandAndResultTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  types.append(op->getResultTypes().begin(), op->getResultTypes().end());
  return types;
}

LogicalResult OpTrait::SameOperandsAndResultShape::verifyTrait(Operation *op) {
  if (failed(verifyCompatibleShapes(getOperandAndResultTypes(op))))
    return op->emitOpError("requires the same shape for all operands and results");
  return success();
}

static bool allHaveType(ValueRange values, Type type) {
  for (Value value : values)
    if (value.getType() != type)
      return false;
  return true;
}

static bool isContainer(Type type) { return isa<VectorType, TensorType>(type); }

static LogicalResult checkElementwise(Operation *op) {
  SmallVector<Type> containers;
  for (Value operand : op->getOperands())
    if (isContainer(operand.getType()))
      containers.push_back(operand.getType());
  for (Value result : op->getResults()) {
    if (isContainer(result.getType()) == containers.empty())
      return op->emitOpError(containers.empty() ? "has a vector or tensor result, but only scalar operands"
                                                : "has a vector or tensor operand, but a scalar result");
    if (!containers.empty())
      containers.push_back(result.getType());
  }
  if (containers.empty())
    return success();
  bool haveOneKind = true;
  for (Type type : containers)
    haveOneKind &= type.getStorageKind() == containers.front().getStorageKind();
  if (!haveOneKind || failed(verifyCompatibleShapes(containers)))
    return op->emitOpError("requires all non-scalar operands and results to have the same shape and kind");
  return success();
}

LogicalResult detail::checkTypeTraits(Operation *op) {
  bool includesResults = op->hasTrait<SameOperandsAndResultType>();
  if ((includesResults || op->hasTrait<SameTypeOperands>()) && op->getNumOperands() != 0) {
    Type type = op->getOperand(0).getType();
    if (!allHaveType(op->getOperands(), type) || (includesResults && !allHaveType(op->getResults(), type)))
      return op->emitOpError() << "requires the same type for all operands"
                               << (includesResults ? " and results" : "");
  }
  return op->hasTrait<Elementwise>() && !includesResults ? checkElementwise(op) : success();
}

LogicalResult detail::checkTraits(Operation *op) {
  const OpInfo &info = op->getInfo();
  if (op->hasTrait<IsTerminator>() && (!op->getBlock() || &op->getBlock()->back() != op))
    return op->emitOpError("must be the last operation in its block");
  if (op->hasTrait<SingleBlock>())
    for (Region &region : op->getRegions())
      if (region.getBlocks().size() > 1)
        return op->emitOpError() << "expects region #" << region.getRegionNumber()
                                 << " to have 0 or 1 blocks";
  for (auto *verifier : info.traitVerifiers)
    if (failed(verifier(op)))
      return failure();
  return success();
}

} // namespace minir
