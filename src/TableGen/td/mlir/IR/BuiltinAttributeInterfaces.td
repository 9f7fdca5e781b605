include "mlir/IR/AttrTypeBase.td"

let cppNamespace = "minir", isPlainClass = 1 in
  def TypedAttrInterface : AttrInterface<"TypedAttr">, BuiltinClassInterface { let constBuilderCall = "$0"; }
def ElementsAttrInterface : AttrOfClass<"minir::ElementsAttr", "ElementsAttr instance"> { let isPlainClass = 1; }
