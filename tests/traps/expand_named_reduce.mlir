// Trap: linalg.reduce and linalg.broadcast have collapsed operands. When they are expanded, each new loop must inherit
// the iterator type of the loop it came from.
// INPUT: dense<[[[0.125, 0.75, 1.375], [0.5, 1.125, 0.125]], [[1.0, 1.625, 0.625], [1.375, 0.375, 1.0]]]> : tensor<2x2x3xf32>
// INPUT: dense<[0.625, 1.5, 0.75]> : tensor<3xf32>
// RESULT: dense<[[3.625000e+00, 3.625000e+00], [5.375000e+00, 5.375000e+00], [3.875000e+00, 3.875000e+00]]> : tensor<3x2xf32>
func.func @expand_named_reduce(%a: tensor<2x2x3xf32>, %acc: tensor<3xf32>) -> tensor<3x2xf32> {
  %s = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x2x3xf32> into tensor<4x3xf32>
  %t = linalg.reduce { arith.addf } ins(%s : tensor<4x3xf32>) outs(%acc : tensor<3xf32>) dimensions = [0]
  %e = tensor.empty() : tensor<3x2xf32>
  %r = linalg.broadcast ins(%t : tensor<3xf32>) outs(%e : tensor<3x2xf32>) dimensions = [1]
  return %r : tensor<3x2xf32>
}
