// The op of minir/Dialect/Complex/IR/Complex.h that rewrite patterns can name.
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let cppNamespace = "minir::complex";
}

def ConjOp : LibraryOp<Complex_Dialect, "conj", (ins AnyType:$complex, Arith_FastMathAttr:$fastmath),
                       [SameOperandsAndResultType]>;
