// RUN: minir-opt --canonicalize --mlir-print-local-scope
// EXPECTED: ours, because MLIR also reorders the results of a min, and sorts operands into dimensions otherwise

func.func @folds(%i: index) -> (index, index, index, index) {
  %c7 = arith.constant -7 : index
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2 + d0 mod 3)>(%c7)
  %1 = affine.apply affine_map<(d0)[s0] -> (s0)>(%c7)[%i]
  %2 = affine.min affine_map<(d0) -> (d0, 4)>(%c7)
  %3 = affine.max affine_map<(d0) -> (d0, 4)>(%c7)
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @composes(%i: index, %j: index) -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %row = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%c3]
  %0 = affine.apply affine_map<(d0, d1, d2) -> (d0 + d1)>(%row, %j, %i)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 8)>(%row, %row)
  %2 = affine.max affine_map<(d0, d1) -> (d0 + 1, d1 + 1)>(%j, %j)
  return %0, %1, %2 : index, index, index
}

// An induction variable is no symbol, but what is computed from symbols alone is one, wherever it stands.
func.func @symbols(%n: index, %m: memref<?xindex>) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %square = arith.muli %n, %n : index
    %0 = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%i, %square)
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%0]
    memref.store %1, %m[%0] : memref<?xindex>
  }
  return
}
