// Trap: collapse then expand moves a dynamic extent from one position to another among unit dimensions. The types are
// cast compatible, but a cast would be wrong: the shape changes.
// INPUT: dense<[[[0.125, 0.75]], [[1.0, 1.625]], [[0.25, 0.875]]]> : tensor<3x1x2xf32>
// INPUT: 3 : index
// RESULT: dense<[[[1.250000e-01, 7.500000e-01], [1.000000e+00, 1.625000e+00], [2.500000e-01, 8.750000e-01]]]> : tensor<1x3x2xf32>
func.func @dynamic_dim_moves_between_units(%a: tensor<?x1x2xf32>, %n: index) -> tensor<1x?x2xf32> {
  %t = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x1x2xf32> into tensor<?x2xf32>
  %r = tensor.expand_shape %t [[0, 1], [2]] output_shape [1, %n, 2] : tensor<?x2xf32> into tensor<1x?x2xf32>
  return %r : tensor<1x?x2xf32>
}
