include "mlir/IR/OpBase.td"

def Symbol : BuiltinOpInterface<"SymbolOpInterface", [
  OptionalMethod<"bool", "isOptionalSymbol">,
  OptionalMethod<"bool", "isDeclaration">
]>;
def SymbolUserOpInterface : BuiltinOpInterface<"SymbolUserOpInterface", [
  RequiredMethod<"minir::LogicalResult", "verifySymbolUses", (ins "minir::SymbolTableCollection &":$symbolTable)>
]> { let cppTrait = ""; }
def SymbolTable : BuiltinTrait<"SymbolTable">;
