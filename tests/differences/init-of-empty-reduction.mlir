// FLAGS: --one-shot-bufferize=bufferize-function-boundaries
// MLIR: omits memref.copy
// minir: prints memref.copy
// The reduction has no iteration, so the result is the init.
func.func @f(%x: tensor<4x0xi32>) -> tensor<4xi32> {
  %init = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                       iterator_types = ["parallel", "reduction"]} ins(%x : tensor<4x0xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
