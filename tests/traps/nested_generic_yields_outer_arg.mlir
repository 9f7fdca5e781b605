// Trap: the only use of an outs argument is the yield of a nested linalg.generic. That is a real use, not the op's own
// yield, so the operand must not be removed as dead.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// INPUT: dense<[0.625, 1.5, 0.75]> : tensor<3xf32>
// INPUT: dense<[1.125, 0.375, 1.25]> : tensor<3xf32>
// INPUT: 1 : index
// RESULT: dense<[7.500000e-01, 2.500000e+00, 1.000000e+00]> : tensor<3xf32>
func.func @nested_generic_yields_outer_arg(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %i: index) -> tensor<3xf32> {
  %tmp = tensor.empty() : tensor<2xf32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xf32>) outs(%b, %c : tensor<3xf32>, tensor<3xf32>) {
  ^bb0(%x: f32, %o2: f32, %o1: f32):
    %in = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
        outs(%tmp : tensor<2xf32>) {
    ^bb0(%u: f32):
      linalg.yield %o2 : f32
    } -> tensor<2xf32>
    %t = tensor.extract %in[%i] : tensor<2xf32>
    %v = arith.addf %x, %t : f32
    linalg.yield %x, %v : f32, f32
  } -> (tensor<3xf32>, tensor<3xf32>)
  return %r#1 : tensor<3xf32>
}
