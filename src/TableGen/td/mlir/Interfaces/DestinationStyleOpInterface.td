include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : BuiltinOpInterface<"DestinationStyleOpInterface", [
  RequiredMethod<"minir::MutableOperandRange", "getDpsInitsMutable">
]>;
