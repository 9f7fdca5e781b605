include "mlir/IR/OpBase.td"

def OpAsmOpInterface : BuiltinOpInterface<"OpAsmOpInterface", [
  OptionalMethod<"void", "getAsmResultNames", (ins "minir::OpAsmSetValueNameFn":$setNameFn)>,
  OptionalMethod<"void", "getAsmBlockArgumentNames",
                 (ins "minir::Region &":$region, "minir::OpAsmSetValueNameFn":$setNameFn)>,
  StaticInterfaceMethod<"", "minir::StringRef", "getDefaultDialect", (ins), "", "in C++">
]> { let cppTrait = ""; }
