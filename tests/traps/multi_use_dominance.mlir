// Trap: the producer has a second user that sits between it and the consumer. If fusion makes the fused op supply that
// value, the definition must still dominate the earlier use.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125]> : tensor<4xf32>
// INPUT: 1 : index
// RESULT: dense<[1.562500e-02, 1.000000e+00, 6.250000e-02, 1.265625]> : tensor<4xf32>
// RESULT: 1.000000e+00 : f32
func.func @multi_use_dominance(%a: tensor<4xf32>, %i: index) -> (tensor<4xf32>, f32) {
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  %s = tensor.extract %p[%i] : tensor<4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.divf %x, %s : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r, %s : tensor<4xf32>, f32
}
