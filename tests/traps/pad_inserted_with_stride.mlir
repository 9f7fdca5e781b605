// Trap: a padded tensor is inserted with stride 2 into a fill of the padding value. Dropping the pad must shift the
// offset by low * stride, not by low.
// INPUT: dense<[0.125, 1.0]> : tensor<2xf32>
// INPUT: 0.0 : f32
// RESULT: dense<[0.000000e+00, 0.000000e+00, 1.250000e-01, 0.000000e+00, 1.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]> : tensor<8xf32>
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
