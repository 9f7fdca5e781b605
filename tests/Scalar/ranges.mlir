// RUN: minir-opt --int-range-optimizations
// EXPECTED: as MLIR

func.func @comparisons(%x: i32, %c: i1, %f: f32) -> (i32, i1, i1, i1) {
  %c3 = arith.constant 3 : i32
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %low = arith.andi %x, %c7 : i32
  %same = arith.remui %low, %c10 : i32
  cf.cond_br %c, ^join(%low, %f : i32, f32), ^join(%c10, %f : i32, f32)
^join(%either: i32, %float: f32):
  %sum = arith.addi %either, %c3 : i32
  %decided = arith.cmpi sge, %sum, %c3 : i32
  %open = arith.cmpi slt, %sum, %c10 : i32
  %wrapped = arith.addi %x, %c3 : i32
  %unknown = arith.cmpi sgt, %wrapped, %x : i32
  return %same, %decided, %open, %unknown : i32, i1, i1, i1
}

func.func @induction(%m: memref<i1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %inside = arith.cmpi ult, %i, %c8 : index
    memref.store %inside, %m[] : memref<i1>
  }
  return
}
