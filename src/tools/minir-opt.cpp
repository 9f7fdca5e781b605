// minir-opt: reads MLIR, runs passes on it, and prints it.
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::registerAllPasses();
  return minir::asMainReturnCode(
      minir::MlirOptMain(argc, argv, "Reads MLIR, runs passes on it, and prints it.", registry));
}
