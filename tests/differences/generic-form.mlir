// FLAGS: --mlir-print-op-generic
// MLIR: prints linalg.memoized_indexing_maps
// minir: omits linalg.memoized_indexing_maps
func.func @f(%a: tensor<4xf32>, %k: tensor<1xf32>) {
  %r = linalg.conv_1d ins(%a, %k : tensor<4xf32>, tensor<1xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

// MLIR: succeeds
// minir: says error
!t = tensor<4x4xf32>
func.func @f(%a: !t) {
  %r = linalg.matmul
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, k)>]
      ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  return
}
