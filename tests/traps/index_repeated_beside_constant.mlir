// Trap: the producer asks twice for one loop's index, and its other loop is read at a constant position. The twins
// merge, and the constant index needs a new linalg.index after the first twin is gone.
// INPUT: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
// RESULT: dense<[[3, 3], [7, 7], [13, 13]]> : tensor<3x2xi32>
func.func @index_repeated_beside_constant(%a: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %e = tensor.empty() : tensor<3x2xi32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x2xi32>) outs(%e : tensor<3x2xi32>) {
  ^bb0(%x: i32, %o: i32):
    %i = linalg.index 0 : index
    %twin = linalg.index 0 : index
    %j = linalg.index 1 : index
    %square = arith.muli %twin, %twin : index
    %ij = arith.addi %i, %j : index
    %s = arith.addi %square, %ij : index
    %c = arith.index_cast %s : index to i32
    %v = arith.addi %x, %c : i32
    linalg.yield %v : i32
  } -> tensor<3x2xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<3x2xi32>) outs(%e : tensor<3x2xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
