// FLAGS: --pass-pipeline='builtin.module(func.func(affine-loop-unroll))'
// MLIR: miscompiles
// minir: prints max
// inputs: 0
func.func @count(%n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = affine.for %i = 1 to %n iter_args(%so_far = %zero) -> i32 {
    %next = arith.addi %so_far, %one : i32
    affine.yield %next : i32
  }
  return %count : i32
}
