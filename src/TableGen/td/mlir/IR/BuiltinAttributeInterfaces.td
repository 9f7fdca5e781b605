include "mlir/IR/AttrTypeBase.td"

let isPlainClass = 1 in {
  def TypedAttrInterface : AttrOfClass<"minir::TypedAttr", "TypedAttr instance">;
  def ElementsAttrInterface : AttrOfClass<"minir::ElementsAttr", "ElementsAttr instance">;
}
