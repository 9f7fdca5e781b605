// Trap: the producer uses linalg.index, writes through one 3-cycle and is read through another. Each index must be
// remapped through the inverse of the write map composed with the read map.
// INPUT: dense<[[[1, 6], [4, 9], [7, 12], [10, 2]], [[8, 13], [11, 3], [1, 6], [4, 9]], [[2, 7], [5, 10], [8, 13], [11, 3]]]> : tensor<3x4x2xi32>
// RESULT: dense<[[[0, 8, 4], [0, 26, 28]], [[-3, 1, 6], [-8, 4, 31]], [[-12, 1, 2], [-22, 2, 28]], [[-27, -5, -8], [-3, -6, 6]]]> : tensor<4x2x3xi32>
func.func @index_under_permutation(%a: tensor<3x4x2xi32>) -> tensor<4x2x3xi32> {
  %e = tensor.empty() : tensor<3x4x2xi32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (j, k, i)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3x4x2xi32>) outs(%e : tensor<3x4x2xi32>) {
  ^bb0(%x: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %ij = arith.shli %j, %i : index
    %s = arith.subi %ij, %k : index
    %c = arith.index_cast %s : index to i32
    %v = arith.muli %x, %c : i32
    linalg.yield %v : i32
  } -> tensor<3x4x2xi32>
  %f = tensor.empty() : tensor<4x2x3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%p : tensor<3x4x2xi32>) outs(%f : tensor<4x2x3xi32>) {
  ^bb0(%x: i32, %o: i32):
    %i = linalg.index 0 : index
    %c = arith.index_cast %i : index to i32
    %v = arith.addi %x, %c : i32
    linalg.yield %v : i32
  } -> tensor<4x2x3xi32>
  return %r : tensor<4x2x3xi32>
}
