// FLAGS: --control-flow-sink
// MLIR: says operand cannot be used as a symbol
// minir: succeeds
func.func @f(%c: i1, %x: i32, %m: memref<i32>) {
  %n = arith.index_cast %x : i32 to index
  scf.if %c {
    affine.for %i = 0 to %n {
      affine.store %x, %m[] : memref<i32>
    }
  }
  return
}
