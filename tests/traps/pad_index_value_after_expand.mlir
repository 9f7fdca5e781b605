// Trap: the padding value depends on the position, and the source is an expand_shape. Collapsing the pad must rebuild
// the indices of the region, or leave the pad alone.
// INPUT: dense<[[1, 4], [8, 11], [2, 5], [9, 12]]> : tensor<4x2xi32>
// RESULT: dense<[[[0, 1, 4], [0, 8, 11]], [[1, 2, 5], [1, 9, 12]]]> : tensor<2x2x3xi32>
func.func @pad_index_value_after_expand(%a: tensor<4x2xi32>) -> tensor<2x2x3xi32> {
  %s = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 2, 2] : tensor<4x2xi32> into tensor<2x2x2xi32>
  %r = tensor.pad %s low[0, 0, 1] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    %c = arith.index_cast %i0 : index to i32
    tensor.yield %c : i32
  } : tensor<2x2x2xi32> to tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}
