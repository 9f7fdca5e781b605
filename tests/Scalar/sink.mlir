// RUN: minir-opt --control-flow-sink
// EXPECTED: as MLIR

func.func @f(%c: i1, %x: i32, %m: memref<i32>, %n: index) -> i32 {
  %square = arith.muli %x, %x : i32
  %chain = arith.addi %square, %x : i32
  %both = arith.subi %x, %x : i32
  %read = memref.load %m[] : memref<i32>
  %inLoop = arith.xori %x, %x : i32
  %r = scf.if %c -> i32 {
    %0 = arith.addi %chain, %both : i32
    scf.yield %0 : i32
  } else {
    %0 = arith.addi %read, %both : i32
    scf.yield %0 : i32
  }
  scf.for %i = %n to %n step %n {
    memref.store %inLoop, %m[] : memref<i32>
  }
  return %r : i32
}
