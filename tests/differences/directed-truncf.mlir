// FLAGS: --convert-arith-to-llvm
// MLIR: prints constrained.fptrunc
// minir: omits constrained.fptrunc
func.func @f(%x: f64) -> f32 {
  %0 = arith.truncf %x toward_zero : f64 to f32
  return %0 : f32
}
