// Trap: the padding value depends on the position, and the source is a collapse_shape. Moving the reshape past the pad
// must rebuild the indices of the region, or leave the pad alone.
// INPUT: dense<[[[1, 6], [4, 9]], [[8, 13], [11, 3]]]> : tensor<2x2x2xi32>
// RESULT: dense<[[0, 1, 6, 0], [1, 4, 9, 1], [2, 8, 13, 2], [3, 11, 3, 3]]> : tensor<4x4xi32>
func.func @pad_index_value_after_collapse(%a: tensor<2x2x2xi32>) -> tensor<4x4xi32> {
  %s = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x2x2xi32> into tensor<4x2xi32>
  %r = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    %c = arith.index_cast %i0 : index to i32
    tensor.yield %c : i32
  } : tensor<4x2xi32> to tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
