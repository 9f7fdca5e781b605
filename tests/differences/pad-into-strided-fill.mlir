// FLAGS: --canonicalize
// MLIR: miscompiles
// minir: prints tensor.pad
// inputs: _, 0.0
func.func @pad_inserted_with_stride(%a: tensor<2xf32>, %s: f32) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %f = linalg.fill ins(%s : f32) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %p = tensor.pad %a low[1] high[1] {
  ^bb0(%i0: index):
    tensor.yield %s : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %p into %f[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
