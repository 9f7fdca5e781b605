// Trap: the op writes only the diagonal and its body never reads outs. The other elements come from %m, so %m must not
// be replaced by tensor.empty.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// INPUT: dense<[[0.625, 1.0, 1.375], [1.5, 0.25, 0.625], [0.75, 1.125, 1.5]]> : tensor<3x3xf32>
// RESULT: dense<[[-1.250000e-01, 1.000000e+00, 1.375000e+00], [1.500000e+00, -1.000000e+00, 6.250000e-01], [7.500000e-01, 1.125000e+00, -2.500000e-01]]> : tensor<3x3xf32>
func.func @outs_partial_write_diagonal(%d: tensor<3xf32>, %m: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%d : tensor<3xf32>) outs(%m : tensor<3x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
