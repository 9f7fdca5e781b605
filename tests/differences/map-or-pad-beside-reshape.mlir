// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: crashes
// minir: prints outs(%0 : tensor<2x3xf32>)
func.func @expand_named_map(%a: tensor<2x3xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %s = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %e = tensor.empty() : tensor<6xf32>
  %r = linalg.map { arith.subf } ins(%s, %b : tensor<6xf32>, tensor<6xf32>) outs(%e : tensor<6xf32>)
  return %r : tensor<6xf32>
}

// -----

// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: crashes
// minir: prints tensor.pad %collapsed
func.func @pad_index_value_after_collapse(%a: tensor<2x2x2xi32>) -> tensor<4x4xi32> {
  %s = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x2x2xi32> into tensor<4x2xi32>
  %r = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    %c = arith.index_cast %i0 : index to i32
    tensor.yield %c : i32
  } : tensor<4x2xi32> to tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
