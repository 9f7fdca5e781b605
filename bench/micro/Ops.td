// The twins of the ops and the pattern in dialects.cpp.
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Twins : Dialect {
  let name = "twins";
  let cppNamespace = "generated";
}

def NegOp : Op<Twins, "generated_neg", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$input);
  let results = (outs AnyFloat:$result);
}

def MulOp : Op<Twins, "generated_mul", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs);
  let results = (outs AnyFloat:$result);
}

def CancelSigns : Pat<(MulOp:$product (NegOp $a), (NegOp $b)), (MulOp $a, $b, (location $product))>;
