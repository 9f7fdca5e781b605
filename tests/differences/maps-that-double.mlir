// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: hangs
// minir: succeeds
#id = affine_map<(i) -> (i)>
#shuffle = affine_map<(i) -> (i floordiv 4 + (i mod 4) * 4)>
#traits = {indexing_maps = [#shuffle, #id], iterator_types = ["parallel"]}
!t = tensor<16xf32>
func.func @f(%t0: !t) -> !t {
  %t1 = linalg.generic #traits ins(%t0 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t2 = linalg.generic #traits ins(%t1 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t3 = linalg.generic #traits ins(%t2 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t4 = linalg.generic #traits ins(%t3 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t5 = linalg.generic #traits ins(%t4 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t6 = linalg.generic #traits ins(%t5 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t7 = linalg.generic #traits ins(%t6 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t8 = linalg.generic #traits ins(%t7 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t9 = linalg.generic #traits ins(%t8 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t10 = linalg.generic #traits ins(%t9 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t11 = linalg.generic #traits ins(%t10 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t12 = linalg.generic #traits ins(%t11 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t13 = linalg.generic #traits ins(%t12 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t14 = linalg.generic #traits ins(%t13 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t15 = linalg.generic #traits ins(%t14 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t16 = linalg.generic #traits ins(%t15 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t17 = linalg.generic #traits ins(%t16 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t18 = linalg.generic #traits ins(%t17 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t19 = linalg.generic #traits ins(%t18 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t20 = linalg.generic #traits ins(%t19 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t21 = linalg.generic #traits ins(%t20 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t22 = linalg.generic #traits ins(%t21 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t23 = linalg.generic #traits ins(%t22 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t24 = linalg.generic #traits ins(%t23 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t25 = linalg.generic #traits ins(%t24 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t26 = linalg.generic #traits ins(%t25 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t27 = linalg.generic #traits ins(%t26 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t28 = linalg.generic #traits ins(%t27 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t29 = linalg.generic #traits ins(%t28 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t30 = linalg.generic #traits ins(%t29 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t31 = linalg.generic #traits ins(%t30 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t32 = linalg.generic #traits ins(%t31 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t33 = linalg.generic #traits ins(%t32 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t34 = linalg.generic #traits ins(%t33 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t35 = linalg.generic #traits ins(%t34 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  %t36 = linalg.generic #traits ins(%t35 : !t) outs(%t0 : !t) { ^bb0(%x: f32, %o: f32): linalg.yield %x : f32 } -> !t
  return %t36 : !t
}
