// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: prints tensor.empty
// minir: omits tensor.empty
func.func @outs_partial_write_diagonal(%d: tensor<3xf32>, %m: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%d : tensor<3xf32>) outs(%m : tensor<3x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----

// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: prints tensor.empty
// minir: omits tensor.empty
func.func @outs_zero_trip_reduction(%a: tensor<2x?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x?xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
