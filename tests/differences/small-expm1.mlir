// FLAGS: --convert-math-to-llvm
// MLIR: prints llvm.intr.exp(
// minir: prints llvm.call @expm1f
func.func @f(%x: f32) -> f32 {
  %0 = math.expm1 %x : f32
  return %0 : f32
}
