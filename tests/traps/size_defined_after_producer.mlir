// Trap: the sizes of the expand_shape are computed after the producer. Expanding the producer must place it where those
// sizes are available, or move their computation up.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125, 0.375, 1.25]> : tensor<6xf32>
// INPUT: 3 : index
// RESULT: dense<[[1.562500e-02, 1.000000e+00, 6.250000e-02], [1.265625, 1.406250e-01, 1.562500e+00]]> : tensor<2x3xf32>
func.func @size_defined_after_producer(%a: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %d = tensor.dim %a, %c0 : tensor<?xf32>
  %e = tensor.empty(%d) : tensor<?xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%e : tensor<?xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %m = arith.divui %d, %n : index
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
