// Trap: collapsing merges two loops of different dynamic extents that linalg.index tells apart, in an op whose loops
// are in swapped order. They must come back by division and remainder with the inner extent.
// INPUT: dense<[1, 8, 2, 9, 3, 10]> : tensor<6xi32>
// INPUT: 2 : index
// INPUT: 3 : index
// RESULT: dense<[[1, 9, 6], [8, 3, 13]]> : tensor<2x3xi32>
func.func @index_under_collapse(%a: tensor<?xi32>, %m: index, %n: index) -> tensor<?x?xi32> {
  %x2 = tensor.expand_shape %a [[0, 1]] output_shape [%m, %n] : tensor<?xi32> into tensor<?x?xi32>
  %e = tensor.empty(%m, %n) : tensor<?x?xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x2 : tensor<?x?xi32>) outs(%e : tensor<?x?xi32>) {
  ^bb0(%x: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %t = arith.muli %i, %i : index
    %s = arith.subi %t, %j : index
    %c = arith.index_cast %s : index to i32
    %v = arith.addi %x, %c : i32
    linalg.yield %v : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
