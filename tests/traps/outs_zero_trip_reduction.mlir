// Trap: the body ignores outs, but the reduced extent may be zero at run time, and then the result is %init unchanged.
// %init must not be replaced by tensor.empty.
// INPUT: dense<> : tensor<2x0xf32>
// INPUT: dense<[0.625, 1.5]> : tensor<2xf32>
// RESULT: dense<[6.250000e-01, 1.500000e+00]> : tensor<2xf32>
func.func @outs_zero_trip_reduction(%a: tensor<2x?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x?xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
