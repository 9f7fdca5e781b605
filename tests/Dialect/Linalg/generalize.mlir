// RUN: minir-opt --linalg-generalize-named-ops --mlir-print-local-scope
// EXPECTED: as MLIR

!f = memref<4xf32>
!i = memref<4xi32>
!b = memref<4xi1>

func.func @elementwise(%f: !f, %g: !f, %i: !i, %j: !i, %b: !b, %c: !b, %s: f32) {
  linalg.abs ins(%g : !f) outs(%f : !f)
  linalg.ceil ins(%g : !f) outs(%f : !f)
  linalg.erf ins(%g : !f) outs(%f : !f)
  linalg.exp ins(%g : !f) outs(%f : !f)
  linalg.floor ins(%g : !f) outs(%f : !f)
  linalg.log ins(%g : !f) outs(%f : !f)
  linalg.negf ins(%g : !f) outs(%f : !f)
  linalg.reciprocal ins(%g : !f) outs(%f : !f)
  linalg.round ins(%g : !f) outs(%f : !f)
  linalg.rsqrt ins(%g : !f) outs(%f : !f)
  linalg.sqrt ins(%g : !f) outs(%f : !f)
  linalg.square ins(%g : !f) outs(%f : !f)
  linalg.tanh ins(%g : !f) outs(%f : !f)
  linalg.add ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.sub ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.mul ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.div ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.max ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.min ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.powf ins(%f, %g : !f, !f) outs(%f : !f)
  linalg.add ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.sub ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.mul ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.div ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.div_unsigned ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.max ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.min ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.add ins(%b, %c : !b, !b) outs(%b : !b)
  linalg.mul ins(%b, %c : !b, !b) outs(%b : !b)
  linalg.max ins(%b, %c : !b, !b) outs(%b : !b)
  linalg.select ins(%b, %f, %g : !b, !f, !f) outs(%f : !f)
  linalg.add ins(%s, %g : f32, !f) outs(%f : !f)
  linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> ins(%i, %j : !i, !i) outs(%i : !i)
  linalg.fill ins(%s : f32) outs(%i : !i)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%i : !i) outs(%f : !f)
  return
}

func.func @rearranging(%cube: memref<2x3x4xf32>, %turned: memref<3x4x2xf32>, %row: memref<3xf32>) {
  linalg.transpose ins(%cube : memref<2x3x4xf32>) outs(%turned : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.broadcast ins(%row : memref<3xf32>) outs(%cube : memref<2x3x4xf32>) dimensions = [0, 2]
  linalg.reduce { arith.subf } ins(%cube : memref<2x3x4xf32>) outs(%row : memref<3xf32>) dimensions = [0, 2]
  linalg.map { math.exp } ins(%row : memref<3xf32>) outs(%row : memref<3xf32>)
  return
}
