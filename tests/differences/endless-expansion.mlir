// FLAGS: --linalg-fold-reshapes-by-expansion
// MLIR COMMAND: mlir-opt-22 --test-linalg-elementwise-fusion-patterns=fuse-with-reshape-by-expansion
// MLIR: hangs
// minir: prints d31
// minir: omits d32
#id = affine_map<(i) -> (i)>
!t = tensor<6xf32>
func.func @f(%row: !t, %column: tensor<6x1xf32>) -> tensor<6x1xf32> {
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%row : !t) outs(%row : !t) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> !t
  %wide = tensor.expand_shape %p [[0, 1]] output_shape [1, 6] : !t into tensor<1x6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %wide : !t, tensor<1x6xf32>) outs(%column : tensor<6x1xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<6x1xf32>
  return %r : tensor<6x1xf32>
}
