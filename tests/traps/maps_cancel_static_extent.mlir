// Trap: upsampling (i floordiv 2) and a stride-2 read compose to the plain map (i), but only 2 of the 4 inputs are
// read. A plain dimension must match the loop extent, so the result must still verify.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125]> : tensor<4xf32>
// RESULT: dense<[-1.562500e-02, -1.000000e+00]> : tensor<2xf32>
func.func @maps_cancel_static_extent(%a: tensor<4xf32>) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%e : tensor<8xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<8xf32>
  %f = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (2 * i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p : tensor<8xf32>) outs(%f : tensor<2xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
