// Trap: an integer is converted to f64 and then truncated to f32, so it is rounded twice. Converting straight to f32
// gives another value for some inputs and is not allowed without fast-math.
// INPUT: 1152921573326323713 : i64
// RESULT: 1568669696 : i32
func.func @arith_double_rounding(%x: i64) -> i32 {
  %d = arith.sitofp %x : i64 to f64
  %f = arith.truncf %d : f64 to f32
  %r = arith.bitcast %f : f32 to i32
  return %r : i32
}
