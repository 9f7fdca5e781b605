// Trap: the producer reads its outs and the consumer broadcasts it. A fused op that keeps that outs as an output
// updates each element once per broadcast copy. Every row must see a[j] + b[j] exactly once.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// INPUT: dense<[0.625, 1.5, 0.75]> : tensor<3xf32>
// INPUT: dense<[[1.125, 1.5, 0.25], [0.375, 0.75, 1.125]]> : tensor<2x3xf32>
// RESULT: dense<[[1.875000e+00, 4.000000e+00, 1.250000e+00], [1.125000e+00, 3.250000e+00, 2.125000e+00]]> : tensor<2x3xf32>
func.func @outs_read_under_broadcast(%a: tensor<3xf32>, %b: tensor<3xf32>, %m: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %p = linalg.generic {
      indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xf32>) outs(%b : tensor<3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.addf %x, %o : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  %e = tensor.empty() : tensor<2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %m : tensor<3xf32>, tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
