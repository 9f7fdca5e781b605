// Trap: the pad has run-time amounts but a static result type, and its source is a collapse_shape. The reshaped pad
// must keep a result type that agrees with the old one.
// INPUT: dense<[[[0.125, 0.75], [0.5, 1.125]], [[1.0, 1.625], [1.375, 0.375]]]> : tensor<2x2x2xf32>
// INPUT: -1.0 : f32
// INPUT: 1 : index
// INPUT: 2 : index
// RESULT: dense<[[-1.000000e+00, 1.250000e-01, 7.500000e-01, -1.000000e+00, -1.000000e+00], [-1.000000e+00, 5.000000e-01, 1.125000e+00, -1.000000e+00, -1.000000e+00], [-1.000000e+00, 1.000000e+00, 1.625000e+00, -1.000000e+00, -1.000000e+00], [-1.000000e+00, 1.375000e+00, 3.750000e-01, -1.000000e+00, -1.000000e+00]]> : tensor<4x5xf32>
func.func @pad_static_result_dynamic_amount(%a: tensor<2x2x2xf32>, %s: f32, %lo: index, %hi: index) -> tensor<4x5xf32> {
  %t = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x2x2xf32> into tensor<4x2xf32>
  %r = tensor.pad %t low[0, %lo] high[0, %hi] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %s : f32
  } : tensor<4x2xf32> to tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
