// Trap: linalg.map has a collapsed operand. Its region has no argument for outs, so turning it into an expanded
// linalg.generic must add one.
// INPUT: dense<[[0.125, 0.5, 0.875], [1.0, 1.375, 0.125]]> : tensor<2x3xf32>
// INPUT: dense<[0.625, 1.5, 0.75, 1.625, 0.875, 0.125]> : tensor<6xf32>
// RESULT: dense<[-5.000000e-01, -1.000000e+00, 1.250000e-01, -6.250000e-01, 5.000000e-01, 0.000000e+00]> : tensor<6xf32>
func.func @expand_named_map(%a: tensor<2x3xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %s = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %e = tensor.empty() : tensor<6xf32>
  %r = linalg.map { arith.subf } ins(%s, %b : tensor<6xf32>, tensor<6xf32>) outs(%e : tensor<6xf32>)
  return %r : tensor<6xf32>
}
