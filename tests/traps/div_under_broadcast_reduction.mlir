// Trap: an integer division feeds a broadcast inside a reduction. Fusing keeps the result but divides once per (i, k)
// instead of once per i; the quotients must keep rounding towards zero.
// INPUT: dense<[1, 8, 2]> : tensor<3xi32>
// INPUT: -20 : i32
// INPUT: dense<[[9, 12, 2, 5], [3, 6, 9, 12], [10, 13, 3, 6]]> : tensor<3x4xi32>
// INPUT: dense<[13, 7, 1]> : tensor<3xi32>
// RESULT: dense<[-547, -53, -319]> : tensor<3xi32>
func.func @div_under_broadcast_reduction(%a: tensor<3xi32>, %n: i32, %m: tensor<3x4xi32>, %acc: tensor<3xi32>) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi32>) outs(%e : tensor<3xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.divsi %n, %x : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%p, %m : tensor<3xi32>, tensor<3x4xi32>) outs(%acc : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %t = arith.muli %x, %y : i32
    %v = arith.addi %o, %t : i32
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
