// FLAGS: --canonicalize --check-patterns
// MLIR COMMAND: mlir-opt --canonicalize
// MLIR: hangs
// minir: omits arith.addi
func.func @f(%x: i32, %m: memref<i32>, %c: i1) {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %false, ^head(%x : i32), ^exit
^latch:
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next : i32)
^head(%i: i32):
  memref.store %i, %m[] : memref<i32>
  cf.cond_br %c, ^latch, ^exit
^exit:
  return
}
