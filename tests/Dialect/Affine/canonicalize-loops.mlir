// RUN: minir-opt --canonicalize --mlir-print-local-scope
// EXPECTED: as MLIR

func.func @maps_absorb_their_operands(%m: memref<?xf32>, %x: f32) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to %c4 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.store %x, %m[%next * 2 + symbol(%c4)] : memref<?xf32>
  }
  return
}

func.func @loops_that_do_nothing(%m: memref<f32>, %x: f32, %n: index) -> (f32, f32) {
  %never = affine.for %i = 4 to 4 iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %a : f32
    affine.yield %b : f32
  }
  %idle = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %a : f32
  }
  return %never, %idle : f32, f32
}

func.func @known_condition(%m: memref<2xf32>, %x: f32) {
  affine.if affine_set<() : (1 == 0)>() {
    affine.store %x, %m[0] : memref<2xf32>
  } else {
    affine.store %x, %m[1] : memref<2xf32>
  }
  return
}

func.func @constant_digits() -> (index, index, index) {
  %c13 = arith.constant 13 : index
  %digits:2 = affine.delinearize_index %c13 into (4, 5) : index, index
  %swapped = affine.linearize_index [%digits#1, %digits#0] by (5, 4) : index
  return %digits#0, %digits#1, %swapped : index, index, index
}
