include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

// The op needs the attributes $sym_name and $function_type, and one region.
def FunctionOpInterface : BuiltinOpInterface<"FunctionOpInterface"> {
  let baseInterfaces = [Symbol, CallableOpInterface];
}
