// Trap: one operand is collapsed from ?x2 while the others have the static extent 6. Expansion must reconcile the
// static and dynamic views or give up cleanly, and it must terminate.
// INPUT: dense<[[0.125, 0.5], [1.0, 1.375], [0.25, 0.625]]> : tensor<3x2xf32>
// INPUT: dense<[0.625, 1.5, 0.75, 1.625, 0.875, 0.125]> : tensor<6xf32>
// RESULT: dense<[7.500000e-01, 2.000000e+00, 1.750000e+00, 3.000000e+00, 1.125000e+00, 7.500000e-01]> : tensor<6xf32>
func.func @expand_mixed_static_dynamic(%a: tensor<?x2xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %s = tensor.collapse_shape %a [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %e = tensor.empty() : tensor<6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%s, %b : tensor<?xf32>, tensor<6xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}
