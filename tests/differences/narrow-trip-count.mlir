// FLAGS: --canonicalize
// MLIR: miscompiles
// minir: prints scf.for
func.func @f(%x: i8) -> i8 {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %r = scf.for %i = %low to %high step %high iter_args(%a = %x) -> i8 : i8 {
    %twice = arith.addi %a, %a : i8
    scf.yield %twice : i8
  }
  return %r : i8
}
