// Trap: a constant is copied through a generic whose input and output maps are different 3-cycles. Folding it to a
// constant must apply both maps in the right direction.
// RESULT: dense<[[[1, 4]], [[2, 5]], [[3, 6]]]> : tensor<3x1x2xi32>
func.func @constant_transpose_both_maps() -> tensor<3x1x2xi32> {
  %k = arith.constant dense<[[[1], [2], [3]], [[4], [5], [6]]]> : tensor<2x3x1xi32>
  %e = tensor.empty() : tensor<3x1x2xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%k : tensor<2x3x1xi32>) outs(%e : tensor<3x1x2xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<3x1x2xi32>
  return %r : tensor<3x1x2xi32>
}
