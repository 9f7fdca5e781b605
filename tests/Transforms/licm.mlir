// RUN: minir-opt --loop-invariant-code-motion
// EXPECTED: as MLIR

// Each op goes as far out as its operands allow, and no op leaves an scf.if.
func.func @nest(%a: index, %n: index, %c: i1, %m: memref<index>) {
  scf.for %i = %a to %n step %a {
    scf.for %j = %a to %n step %a {
      %outermost = arith.muli %a, %a : index
      %middle = arith.addi %outermost, %i : index
      %stays = arith.addi %middle, %j : index
      %load = memref.load %m[] : memref<index>
      scf.if %c {
        %guarded = arith.subi %a, %n : index
        memref.store %guarded, %m[] : memref<index>
      }
      %sum = arith.addi %stays, %load : index
      memref.store %sum, %m[] : memref<index>
    }
  }
  return
}
