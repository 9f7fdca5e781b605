// One over x, the long way round.
func.func @main(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %less = arith.subf %x, %zero : f32
  %more = arith.addf %less, %zero : f32
  %result = arith.divf %one, %more : f32
  return %result : f32
}
