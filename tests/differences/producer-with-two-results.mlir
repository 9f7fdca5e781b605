// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: crashes
// minir: succeeds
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
