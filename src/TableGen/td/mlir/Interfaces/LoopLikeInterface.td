include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : BuiltinOpInterface<"LoopLikeOpInterface", [
  RequiredMethod<"minir::SmallVector<minir::Region *>", "getLoopRegions">,
  OptionalMethod<"minir::Block::BlockArgListType", "getRegionIterArgs">,
  OptionalMethod<"minir::MutableArrayRef<minir::OpOperand>", "getInitsMutable">,
  OptionalMethod<"minir::OperandRange", "getInits">,
  OptionalMethod<"minir::OperandRange", "getYieldedValues">
]>;
