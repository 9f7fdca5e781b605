// Trap: the body only yields its input and both maps are equal, but they cover just the diagonal. This is no plain
// copy: the result must keep the off-diagonal elements of %b.
// INPUT: dense<[[0.125, 0.5, 0.875], [1.0, 1.375, 0.125], [0.25, 0.625, 1.0]]> : tensor<3x3xf32>
// INPUT: dense<[[0.625, 1.0, 1.375], [1.5, 0.25, 0.625], [0.75, 1.125, 1.5]]> : tensor<3x3xf32>
// RESULT: dense<[[1.250000e-01, 1.000000e+00, 1.375000e+00], [1.500000e+00, 1.375000e+00, 6.250000e-01], [7.500000e-01, 1.125000e+00, 1.000000e+00]]> : tensor<3x3xf32>
func.func @identity_body_diagonal_maps(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3x3xf32>) outs(%b : tensor<3x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
