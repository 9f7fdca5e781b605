// FLAGS: --arith-expand --inline
// MLIR: prints arith.constant -0.0
// minir: prints arith.constant 0.0
func.func private @maximum(%a: f32, %b: f32) -> f32 {
  %0 = arith.maximumf %a, %b : f32
  return %0 : f32
}
func.func @f() -> f32 {
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %0 = call @maximum(%zero, %negative) : (f32, f32) -> f32
  return %0 : f32
}
