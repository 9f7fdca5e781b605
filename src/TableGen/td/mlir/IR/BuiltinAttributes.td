include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

foreach name = ["AffineMap", "Array", "Dictionary", "Float", "Integer", "IntegerSet", "String", "SymbolRef", "Type",
                "Unit"] in
  def Builtin_ # name # Attr : AttrOfClass<"minir::" # name # "Attr", name # "Attr">;
def Builtin_DenseIntOrFPElementsAttr : AttrOfClass<"minir::DenseElementsAttr", "DenseElementsAttr">;
