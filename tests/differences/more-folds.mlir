// FLAGS: --canonicalize
// MLIR: prints arith.ceildivsi
// minir: omits arith.ceildivsi
func.func @f() -> i16 {
  %least = arith.constant -32768 : i16
  %five = arith.constant 5 : i16
  %r = arith.ceildivsi %least, %five : i16
  return %r : i16
}
