// Trap: the producer reads its outs and the consumer reads it through a sliding window. Overlapping windows must all
// see a + b, not a value that was already updated.
// INPUT: dense<[0.125, 1.0, 0.25, 1.125]> : tensor<4xf32>
// INPUT: dense<[0.625, 1.5, 0.75, 1.625]> : tensor<4xf32>
// INPUT: dense<[1.125, 0.375]> : tensor<2xf32>
// INPUT: dense<[1.625, 0.875, 0.125]> : tensor<3xf32>
// RESULT: dense<[3.406250e+00, 4.062500e+00, 2.281250e+00]> : tensor<3xf32>
func.func @outs_read_partial_consumer(%a: tensor<4xf32>, %b: tensor<4xf32>, %w: tensor<2xf32>, %acc: tensor<3xf32>) -> tensor<3xf32> {
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.addf %x, %o : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%p, %w : tensor<4xf32>, tensor<2xf32>) outs(%acc : tensor<3xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %m = arith.mulf %x, %y : f32
    %v = arith.addf %o, %m : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
