// RUN: minir-opt --cse
// EXPECTED: as MLIR

// Operands of a commutative op may be swapped; an attribute keeps ops apart.
func.func @identity(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b {barrier} : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// Only an op that dominates another replaces it.
func.func @dominance(%a: i32, %c: i1) -> (i32, i32) {
  %0 = arith.muli %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.muli %a, %a : i32
  %2 = arith.addi %a, %a : i32
  return %1, %2 : i32, i32
^right:
  %3 = arith.addi %a, %a : i32
  return %0, %3 : i32, i32
}

// Loads merge unless a write, even a nested one, lies between. Allocations never do.
func.func @memory(%m: memref<f32>, %c: i1) -> (f32, f32, f32, memref<f32>, memref<f32>) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  scf.if %c {
    %sum = arith.addf %0, %1 : f32
    memref.store %sum, %m[] : memref<f32>
  }
  %2 = memref.load %m[] : memref<f32>
  %3 = memref.alloc() : memref<f32>
  %4 = memref.alloc() : memref<f32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, memref<f32>, memref<f32>
}

// Ops with regions merge if those agree.
func.func @regions(%a: i32, %b: i32, %c: i1) -> (i32, i32, i32) {
  %0 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %1 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  %2 = scf.if %c -> i32 { scf.yield %b : i32 } else { scf.yield %a : i32 }
  return %0, %1, %2 : i32, i32, i32
}
