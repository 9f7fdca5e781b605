// The checks that follow from an op's traits.
#include "minir/IR/OpTraits.h"

#include "IR/FieldChecks.h"
#include "minir/IR/TypeUtilities.h"

namespace minir {

LogicalResult detail::verifyParent(Operation *op, ArrayRef<StringRef> names) {
  return op->emitOpError() << "expects parent op " << (names.size() > 1 ? "to be one of '" : "'") << names
                           << "'";
}

LogicalResult detail::verifyTerminators(Operation *op, StringRef name) {
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      if (block.empty())
        return op->emitOpError() << "expects a non-empty block, which ends with '" << name << "'";
      if (block.back().getName().getStringRef() != name)
        return op->emitOpError() << "expects regions to end with '" << name << "', found '"
                                 << block.back().getName() << "'";
    }
  }
  return success();
}

LogicalResult OpTrait::NoRegionArguments::verifyTrait(Operation *op) {
  for (Region &region : op->getRegions())
    if (region.getNumArguments() != 0)
      return op->emitOpError() << "region"
                               << (op->getNumRegions() > 1 ? " #" + std::to_string(region.getRegionNumber())
                                                           : "")
                               << " should have no arguments";
  return success();
}

static SmallVector<Type> getOperandAndResultTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  types.append(op->getResultTypes().begin(), op->getResultTypes().end());
  return types;
}

LogicalResult detail::verifyNotEmpty(Operation *op, bool includesResults) {
  auto mayHave = [&](FieldGroup group) { return op->getInfo().counts[unsigned(group)].most != 0; };
  if (op->getNumOperands() == 0 && mayHave(FieldGroup::Operand))
    return op->emitOpError("expected 1 or more operands, but found 0");
  if (includesResults && op->getNumResults() == 0 && mayHave(FieldGroup::Result))
    return op->emitOpError("expected 1 or more results, but found 0");
  return success();
}

LogicalResult OpTrait::SameOperandsAndResultShape::verifyTrait(Operation *op) {
  if (failed(detail::verifyNotEmpty(op, /*includesResults=*/true)))
    return failure();
  if (failed(verifyCompatibleShapes(getOperandAndResultTypes(op))))
    return op->emitOpError("requires the same shape for all operands and results");
  return success();
}

template <class Values> static bool allHaveType(Values values, Type type) {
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

bool detail::hasOneType(Operation *op) {
  if (op->getNumOperands() == 0)
    return true;
  Type type = op->getOperand(0).getType();
  return allHaveType(op->getOperands(), type) && allHaveType(op->getResults(), type);
}

static LogicalResult checkCompatibleTypes(Operation *op) {
  SmallVector<Type> types = getOperandAndResultTypes(op);
  auto getEncoding = [](Type type) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    return ranked ? ranked.getEncoding() : Attribute();
  };
  bool areCompatible = succeeded(verifyCompatibleShapes(types));
  for (Type type : types) {
    if (!areCompatible || getElementTypeOrSelf(type) != getElementTypeOrSelf(types[0]))
      return op->emitOpError("requires the same type for all operands and results");
    if (getEncoding(type) != getEncoding(types[0]))
      return op->emitOpError("requires the same encoding for all operands and results");
  }
  return op->hasTrait<Elementwise>() ? checkElementwise(op) : success();
}

LogicalResult detail::checkTypeTraits(Operation *op) {
  if (op->hasTrait<SameTypeOperands>() && op->getNumOperands() != 0 &&
      !allHaveType(op->getOperands(), op->getOperand(0).getType()))
    return op->emitOpError("requires all operands to have the same type");
  if (!op->hasTrait<SameOperandsAndResultType>())
    return op->hasTrait<Elementwise>() ? checkElementwise(op) : success();
  if (failed(verifyNotEmpty(op, /*includesResults=*/true)))
    return failure();
  return hasOneType(op) ? success() : checkCompatibleTypes(op);
}

LogicalResult detail::checkTraits(Operation *op) {
  const OpInfo &info = op->getInfo();
  if (op->hasTrait<IsTerminator>() && (!op->getBlock() || &op->getBlock()->back() != op))
    return op->emitOpError("must be the last operation in the parent block");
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
