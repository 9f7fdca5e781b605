// Trap: the consumer reads the second result of a producer, and only the first result is written through a permutation.
// Legality must be judged on the map of the result that is fused.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125]> : tensor<4xf32>
// RESULT: dense<[-1.000000e+00, 7.500000e-01, -7.500000e-01, 1.000000e+00]> : tensor<4xf32>
func.func @multi_result_reversed_write(%a: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %p:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (3 - i)>],
      iterator_types = ["parallel"]}
      outs(%a, %e : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %s = arith.mulf %x, %x : f32
    %n = arith.negf %x : f32
    linalg.yield %s, %n : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p#1, %a : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
