// ring-opt: reads IR with the ring dialect, runs the passes that its flags name, and prints the result.
#include "Ring.h"
#include "RingPasses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  registry.insert<ring::RingDialect, mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  mlir::registerCanonicalizerPass();
  mlir::registerCSEPass();
  ring::registerRingPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "The ring dialect's optimizer", registry));
}
