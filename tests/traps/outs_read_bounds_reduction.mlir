// Trap (missed fusion): only the outs operand of the producer gives the extent of the reduced loop. That operand is
// read, so it survives fusion and one op is enough; the sums must not change.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// INPUT: dense<[[0.625, 1.0, 1.375, 0.125, 0.5], [1.5, 0.25, 0.625, 1.0, 1.375], [0.75, 1.125, 1.5, 0.25, 0.625]]> : tensor<3x5xf32>
// INPUT: dense<[1.125, 0.375, 1.25]> : tensor<3xf32>
// RESULT: dense<[1.578125, 5.125000e+00, 2.312500e+00]> : tensor<3xf32>
func.func @outs_read_bounds_reduction(%a: tensor<3xf32>, %b: tensor<3x5xf32>, %acc: tensor<3xf32>) -> tensor<3xf32> {
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3xf32>) outs(%b : tensor<3x5xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %o : f32
    linalg.yield %v : f32
  } -> tensor<3x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<3x5xf32>) outs(%acc : tensor<3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.addf %x, %o : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
