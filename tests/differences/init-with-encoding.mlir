// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: says error: 'linalg.generic' op expected type of operand
// minir: prints tensor.empty() : tensor<4xf32, "tiled">
#id = affine_map<(i) -> (i)>
!t = tensor<4xf32, "tiled">
func.func @f(%a: !t, %b: !t) -> !t {
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%a : !t) outs(%b : !t) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> !t
  return %r : !t
}
