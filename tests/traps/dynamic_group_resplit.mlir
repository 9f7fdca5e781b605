// Trap: ?x? is flattened and split again into ?x? with other sizes. The types match but the shapes do not, so the pair
// of reshapes must not cancel.
// INPUT: dense<[[0.125, 0.5, 0.875], [1.0, 1.375, 0.125]]> : tensor<2x3xf32>
// INPUT: 3 : index
// INPUT: 2 : index
// RESULT: dense<[[1.250000e-01, 5.000000e-01], [8.750000e-01, 1.000000e+00], [1.375000e+00, 1.250000e-01]]> : tensor<3x2xf32>
func.func @dynamic_group_resplit(%a: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %t = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
