// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: omits func.call
// minir: prints func.call
#id = affine_map<(i) -> (i)>
!t = tensor<4xf32>
func.func private @count(f32) -> f32
func.func @f(%a: !t, %b: !t, %c: !t) -> !t {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%a : !t) outs(%b, %c : !t, !t) {
  ^bb0(%x: f32, %o: f32, %unused: f32):
    %v = arith.negf %x : f32
    %next = func.call @count(%unused) : (f32) -> f32
    linalg.yield %v, %next : f32, f32
  } -> (!t, !t)
  return %r#0 : !t
}
