include "mlir/IR/BuiltinTypeInterfaces.td"

foreach name = ["Complex", "Function", "Index", "Integer", "MemRef", "None", "RankedTensor", "Tuple",
                "UnrankedMemRef", "UnrankedTensor", "Vector"] in
  def Builtin_ # name : TypeOfClass<"minir::" # name # "Type", name # "Type">;
