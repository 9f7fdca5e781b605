// Trap: an argmax whose running maximum is never used afterwards. That result is dead outside but is read by the body,
// so its outs operand must stay.
// INPUT: dense<[[0.125, 0.5, 0.875], [1.0, 1.375, 0.125]]> : tensor<2x3xf32>
// INPUT: dense<[0.625, 1.5]> : tensor<2xf32>
// INPUT: dense<[9, 3]> : tensor<2xi32>
// RESULT: dense<[2, 1]> : tensor<2xi32>
func.func @dead_result_feeds_live_one(%a: tensor<2x3xf32>, %best: tensor<2xf32>, %pos: tensor<2xi32>) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<2x3xf32>) outs(%best, %pos : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%x: f32, %b: f32, %at: i32):
    %k = linalg.index 1 : index
    %ki = arith.index_cast %k : index to i32
    %gt = arith.cmpf ogt, %x, %b : f32
    %nb = arith.select %gt, %x, %b : f32
    %na = arith.select %gt, %ki, %at : i32
    linalg.yield %nb, %na : f32, i32
  } -> (tensor<2xf32>, tensor<2xi32>)
  return %r#1 : tensor<2xi32>
}
