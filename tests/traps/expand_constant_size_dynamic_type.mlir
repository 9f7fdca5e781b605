// Trap: the expand_shape has a dynamic type but its size operand is a constant. Expanding the producer must agree on
// static or dynamic types; a failed attempt must change nothing, so the pass ends.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125, 0.375, 1.25]> : tensor<6xf32>
// RESULT: dense<[[1.562500e-02, 1.000000e+00, 6.250000e-02], [1.265625, 1.406250e-01, 1.562500e+00]]> : tensor<2x3xf32>
func.func @expand_constant_size_dynamic_type(%a: tensor<?xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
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
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
