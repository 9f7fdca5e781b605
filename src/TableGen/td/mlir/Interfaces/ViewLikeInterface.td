include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : BuiltinOpInterface<"ViewLikeOpInterface", [RequiredMethod<"minir::Value", "getViewSource">]>;
