// FLAGS: --canonicalize
// MLIR: prints 0xFFC00000
// minir: prints 0x7FC00000
func.func @f() -> f32 {
  %x = arith.constant 0xFF800000 : f32
  %r = math.sin %x : f32
  return %r : f32
}
