// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: prints ins(%arg0 : tensor<4xf32>) outs(%arg4
// minir: prints ins(%1 : tensor<4xf32>) outs(%arg4
func.func @producer_outside_loop(%a: tensor<4xf32>, %b: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = math.exp %x : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  %r = scf.for %t = %c0 to %n step %c1 iter_args(%cur = %b) -> tensor<4xf32> {
    %next = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"]}
        ins(%p : tensor<4xf32>) outs(%cur : tensor<4xf32>) {
    ^bb0(%x: f32, %o: f32):
      %v = arith.addf %x, %o : f32
      linalg.yield %v : f32
    } -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
