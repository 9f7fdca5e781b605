// Trap: a rank-expanding insert_slice has constant sizes, with a unit dimension both kept and added. Making the sizes
// static must keep track of which unit dimension the source lacks.
// INPUT: dense<[[[0.125, 0.75, 1.375], [0.5, 1.125, 0.125]]]> : tensor<1x2x3xf32>
// INPUT: dense<[[[[0.625, 0.375, 0.125]], [[1.0, 0.75, 0.5]]]]> : tensor<1x2x1x3xf32>
// RESULT: dense<[[[[1.250000e-01, 7.500000e-01, 1.375000e+00]], [[5.000000e-01, 1.125000e+00, 1.250000e-01]]]]> : tensor<1x2x1x3xf32>
func.func @insert_slice_rank_expansion(%src: tensor<1x?x?xf32>, %dst: tensor<1x2x1x3xf32>) -> tensor<1x2x1x3xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = tensor.insert_slice %src into %dst[0, 0, 0, 0] [1, %c2, 1, %c3] [1, 1, 1, 1]
      : tensor<1x?x?xf32> into tensor<1x2x1x3xf32>
  return %r : tensor<1x2x1x3xf32>
}
