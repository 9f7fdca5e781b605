include "mlir/IR/OpBase.td"

def CastOpInterface : BuiltinOpInterface<"CastOpInterface", [
  StaticInterfaceMethod<"", "bool", "areCastCompatible", (ins "minir::TypeRange":$inputs, "minir::TypeRange":$outputs)>
]>;
