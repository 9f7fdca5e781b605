include "mlir/Pass/PassBase.td"

def RingToArith : Pass<"ring-to-arith", "mlir::ModuleOp"> {
  let summary = "Lower the ring dialect to integers and remainders";
  let dependentDialects = ["mlir::arith::ArithDialect"];
  let options = [Option<"width", "width", "unsigned", "64", "The bits of the integers">];
}
