// Trap: rank-0 tensors, ops with no loops and reshapes with an empty reassociation. Fusion and reshape folding must
// cope with all three and still give valid IR.
// INPUT: dense<[[0.125]]> : tensor<1x1xf32>
// INPUT: dense<[[[0.625]]]> : tensor<1x1x1xf32>
// RESULT: dense<6.093750e-01> : tensor<1x1x1xf32>
func.func @rank0_reshape_chain(%a: tensor<1x1xf32>, %b: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %s = tensor.collapse_shape %a [] : tensor<1x1xf32> into tensor<f32>
  %e = tensor.empty() : tensor<f32>
  %p = linalg.generic {
      indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>],
      iterator_types = []}
      ins(%s : tensor<f32>) outs(%e : tensor<f32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.mulf %x, %x : f32
    linalg.yield %v : f32
  } -> tensor<f32>
  %q = linalg.generic {
      indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>],
      iterator_types = []}
      ins(%p : tensor<f32>) outs(%e : tensor<f32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<f32>
  %t = tensor.expand_shape %q [] output_shape [1, 1, 1] : tensor<f32> into tensor<1x1x1xf32>
  %f = tensor.empty() : tensor<1x1x1xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%t, %b : tensor<1x1x1xf32>, tensor<1x1x1xf32>) outs(%f : tensor<1x1x1xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.addf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}
