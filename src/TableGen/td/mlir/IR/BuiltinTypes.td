include "mlir/IR/BuiltinTypeInterfaces.td"

foreach name = ["Complex", "Function", "Integer", "MemRef", "Opaque", "RankedTensor", "Tuple", "UnrankedMemRef",
                "UnrankedTensor", "Vector"] in
  def Builtin_ # name : TypeOfClass<"minir::" # name # "Type", name # "Type">;
foreach name = ["Index", "None", "BFloat16", "Float16", "Float32", "Float64"] in
  def Builtin_ # name : TypeOfClass<"minir::" # name # "Type", name # "Type">,
                        BuildableType<"minir::" # name # "Type::get($_ctxt)">;
