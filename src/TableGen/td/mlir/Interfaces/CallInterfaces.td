include "mlir/IR/OpBase.td"

def CallOpInterface : BuiltinOpInterface<"CallOpInterface", [
  RequiredMethod<"minir::CallInterfaceCallable", "getCallableForCallee">,
  RequiredMethod<"void", "setCalleeFromCallable", (ins "minir::CallInterfaceCallable":$callee)>,
  RequiredMethod<"minir::OperandRange", "getArgOperands">,
  RequiredMethod<"minir::MutableOperandRange", "getArgOperandsMutable">
]>;
def CallableOpInterface : BuiltinOpInterface<"CallableOpInterface", [
  RequiredMethod<"minir::Region *", "getCallableRegion">,
  RequiredMethod<"minir::ArrayRef<minir::Type>", "getArgumentTypes">,
  RequiredMethod<"minir::ArrayRef<minir::Type>", "getResultTypes">
]>;
