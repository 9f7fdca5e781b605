// RUN: minir-opt
// EXPECTED: as MLIR

#km = affine_map<(m, n, k) -> (k, m)>
#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>
#same = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#traits = {indexing_maps = [#flip, #same], iterator_types = ["parallel", "parallel"]}
!m = tensor<4x4xf32>
!v = tensor<4xf32>
!c = tensor<4x4x4xf32>

func.func @generic(%m: !m, %buffer: memref<4x4xindex>) {
  %0 = linalg.generic #traits ins(%m : !m) outs(%m : !m) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !m
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"], doc = "iota", library_call = "f", a}
      outs(%buffer : memref<4x4xindex>) attrs = {b} {
  ^bb0(%a: index):
    %j = linalg.index 1 {c} : index
    linalg.yield %j {d} : index
  }
  return
}

func.func @named(%m: !m, %c: !c, %x: f32) {
  %0 = linalg.matmul indexing_maps = [#km, #kn, #mn] {a} ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %1 = linalg.matmul indexing_maps = [#mk, #kn, #mn] {cast = #linalg.type_fn<cast_signed>} ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %2 = linalg.contract indexing_maps = [#mk, #kn, #mn] ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %3 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%m, %c : !m, !c) outs(%c : !c) -> !c
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %5 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#flip, #same] ins(%m : !m) outs(%m : !m) -> !m
  %6 = linalg.fill ins(%x : f32) outs(%m : !m) {a} -> !m
  %7 = linalg.softmax {a} dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  return
}

func.func @short_and_long_bodies(%m: !m, %v: !v, %x: f32) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%m, %m : !m, !m) outs(%m : !m) {a}
  %1 = linalg.map ins(%m, %m : !m, !m) outs(%m : !m) (%a: f32, %b: f32) {
    %r = arith.subf %a, %b : f32
    linalg.yield %r : f32
  }
  %2 = linalg.map ins(%m, %m : !m, !m) outs(%m : !m) (%a: f32, %b: f32) {
    %r = arith.subf %b, %a : f32
    linalg.yield %r : f32
  }
  %3 = linalg.map outs(%m : !m) () {
    linalg.yield %x : f32
  }
  %4 = linalg.reduce { arith.subf } ins(%m : !m) outs(%v : !v) dimensions = [1] {a}
  %5:2 = linalg.reduce ins(%m, %m : !m, !m) outs(%v, %v : !v, !v) dimensions = [0] (%a: f32, %b: f32, %c: f32, %d: f32) {
    linalg.yield %a, %d : f32, f32
  }
  %6 = linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0] {a}
  %7 = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0]
  return
}
