// Trap: linalg.fill converts its scalar (f32 to i32, i8 to i32). Folding the fills into the body must keep both
// conversions, with signed meaning.
// INPUT: -2.75 : f32
// INPUT: -3 : i8
// INPUT: dense<[9, 3, 10, 4]> : tensor<4xi32>
// RESULT: dense<[-21, -9, -23, -11]> : tensor<4xi32>
func.func @fill_cast_into_generic(%s: f32, %t: i8, %a: tensor<4xi32>) -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %f = linalg.fill ins(%s : f32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %g = linalg.fill ins(%t : i8) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %f, %g : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %z: i32, %o: i32):
    %m = arith.muli %x, %y : i32
    %v = arith.addi %m, %z : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
