// Trap: tensors with a zero extent go through fusion, an expansion and a collapse. Nothing may divide by that extent,
// and the reduction must return %acc unchanged.
// INPUT: dense<> : tensor<0x6xf32>
// INPUT: dense<[0.625, 1.5, 0.75]> : tensor<3xf32>
// RESULT: dense<[6.250000e-01, 1.500000e+00, 7.500000e-01]> : tensor<3xf32>
func.func @zero_size_reshape_chain(%a: tensor<0x6xf32>, %acc: tensor<3xf32>) -> tensor<3xf32> {
  %e = tensor.empty() : tensor<0x6xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<0x6xf32>) outs(%e : tensor<0x6xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<0x6xf32>
  %s = tensor.expand_shape %p [[0], [1, 2]] output_shape [0, 2, 3] : tensor<0x6xf32> into tensor<0x2x3xf32>
  %t = tensor.collapse_shape %s [[0, 1], [2]] : tensor<0x2x3xf32> into tensor<0x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(k, j) -> (k, j)>, affine_map<(k, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%t : tensor<0x3xf32>) outs(%acc : tensor<3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.addf %x, %o : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
