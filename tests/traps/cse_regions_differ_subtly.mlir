// Trap: generics that differ only in operand order inside the body, or only in a map. CSE must keep those apart, and
// may merge only the last one with the first.
// INPUT: dense<[[0.125, 0.5], [1.0, 1.375]]> : tensor<2x2xf32>
// INPUT: dense<[[0.625, 1.0], [1.5, 0.25]]> : tensor<2x2xf32>
// RESULT: dense<[[-4.687500e-02, 0.000000e+00], [5.000000e-01, -1.031250e+00]]> : tensor<2x2xf32>
// RESULT: dense<[[-5.468750e-01, -5.000000e-01], [0.000000e+00, 9.375000e-02]]> : tensor<2x2xf32>
// RESULT: dense<[[-4.687500e-02, 0.000000e+00], [2.500000e-01, -1.031250e+00]]> : tensor<2x2xf32>
// RESULT: dense<[[-4.687500e-02, 0.000000e+00], [5.000000e-01, -1.031250e+00]]> : tensor<2x2xf32>
func.func @cse_regions_differ_subtly(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x2xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %m = arith.mulf %x, %y : f32
    %v = arith.subf %m, %x : f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  %q = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %m = arith.mulf %x, %y : f32
    %v = arith.subf %m, %y : f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %m = arith.mulf %x, %y : f32
    %v = arith.subf %m, %x : f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  %s = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %m = arith.mulf %y, %x : f32
    %v = arith.subf %m, %x : f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  return %p, %q, %r, %s : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}
