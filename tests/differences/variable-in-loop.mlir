// FLAGS: --mem2reg
// MLIR: says does not dominate this use
// minir: omits memref.alloca
func.func @f(%c: i1, %x: i32, %m: memref<i32>) {
  cf.br ^head
^head:
  %v = memref.alloca() : memref<i32>
  cf.cond_br %c, ^set, ^use
^set:
  memref.store %x, %v[] : memref<i32>
  cf.br ^use
^use:
  %0 = memref.load %v[] : memref<i32>
  memref.store %0, %m[] : memref<i32>
  cf.cond_br %c, ^head, ^exit
^exit:
  return
}
