include "mlir/IR/AttrTypeBase.td"

let cppNamespace = "minir" in {
  def ShapedTypeInterface : TypeInterface<"ShapedType">, BuiltinClassInterface {
    let methods = [
      RequiredMethod<"minir::ShapedType", "cloneWith",
                     (ins "std::optional<minir::ArrayRef<int64_t>>":$shape, "minir::Type":$elementType)>,
      RequiredMethod<"minir::Type", "getElementType">,
      RequiredMethod<"bool", "hasRank">,
      RequiredMethod<"minir::ArrayRef<int64_t>", "getShape">
    ];
  }
  def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
}
