// The interfaces that relate an op's result types to its operands': casts, and inference.
#include "minir/Interfaces/CastInterfaces.h"
#include "minir/Interfaces/InferTypeOpInterface.h"

namespace minir {

LogicalResult CastOpInterface::verifyTrait(Operation *op) {
  if (op->getNumResults() == 0)
    return op->emitOpError("is a cast, so it needs a result");
  if (CastOpInterface(op).areCastCompatible(op->getOperandTypes(), op->getResultTypes()))
    return success();
  return op->emitOpError() << "operand type " << op->getOperandTypes() << " and result type "
                           << op->getResultTypes() << " are cast incompatible";
}

const void *InferTypeOpInterface::findMethods(Operation *op) {
  return OpInterface::classof(op) ? OpInterface::findMethods(op) : &kMethodsOf<OpState>;
}

LogicalResult InferTypeOpInterface::inferReturnTypes(MLIRContext *, std::optional<Location> location,
                                                     ValueRange operands, DictionaryAttr attributes,
                                                     OpaqueProperties, RegionRange regions,
                                                     SmallVectorImpl<Type> &types) const {
  OperationState state(location.value_or(getLoc()), getOperation()->getName(), operands, TypeRange(),
                       attributes ? attributes.getValue() : ArrayRef<NamedAttribute>());
  state.regions.assign(regions.begin(), regions.end());
  LogicalResult result = state.inferResultType();
  state.regions.clear(); // They are not its own.
  types.append(state.types.begin(), state.types.end());
  return result;
}

LogicalResult InferTypeOpInterface::verifyRegionTrait(Operation *op) {
  const OpInfo &info = op->getInfo();
  if (!info.inferReturnTypes)
    return info.canInferResultType() ? success()
                                     : op->emitOpError("lists InferTypeOpInterface, but infers no type");
  SmallVector<Region *> regions;
  for (Region &region : op->getRegions())
    regions.push_back(&region);
  SmallVector<Type> inferred;
  if (failed(info.inferReturnTypes(op->getContext(), op->getLoc(), op->getOperands(), op->getAttrDictionary(),
                                   {&info, op->getAttrSlots().data()}, regions, inferred)))
    return op->emitOpError("failed to infer returned types");
  if (InferTypeOpInterface(op).isCompatibleReturnTypes(inferred, op->getResultTypes()))
    return success();
  return op->emitOpError() << "inferred type(s) " << inferred
                           << " are incompatible with return type(s) of operation " << op->getResultTypes();
}

} // namespace minir
