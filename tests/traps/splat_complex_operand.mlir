// Trap: a splat constant of complex elements feeds a generic. There is no scalar arith.constant for it, so it must be
// left as an operand or built with complex.constant.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// RESULT: dense<[-2.875, -2.0, -2.75]> : tensor<3xf32>
func.func @splat_complex_operand(%a: tensor<3xf32>) -> tensor<3xf32> {
  %k = arith.constant dense<(2.0, -3.0)> : tensor<3xcomplex<f32>>
  %e = tensor.empty() : tensor<3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %k : tensor<3xf32>, tensor<3xcomplex<f32>>) outs(%e : tensor<3xf32>) {
  ^bb0(%x: f32, %z: complex<f32>, %o: f32):
    %y = "complex.im"(%z) : (complex<f32>) -> f32
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
