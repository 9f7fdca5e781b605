// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR
func.func @one_for_each_type() -> (i32, i32, tensor<2xf32>) {
  %0 = ub.poison : i32
  %1 = "ub.poison"() <{value = #ub.poison}> : () -> i32
  %2 = ub.poison : tensor<2xf32>
  %unused = ub.poison : f64
  return %0, %1, %2 : i32, i32, tensor<2xf32>
}
