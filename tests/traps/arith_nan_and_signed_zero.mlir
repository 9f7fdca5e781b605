// Trap: identities that hold for reals but not for floats. maxnumf(NaN, -inf) is -inf, and -0.0 + 0.0 and -0.0 - (-0.0)
// are +0.0, so none of these may fold to its first operand.
// INPUT: 0x7FC00000 : f32
// INPUT: -0.0 : f32
// RESULT: 0xFF800000 : f32
// RESULT: 0.000000e+00 : f32
// RESULT: 0.000000e+00 : f32
func.func @arith_nan_and_signed_zero(%x: f32, %z: f32) -> (f32, f32, f32) {
  %ninf = arith.constant 0xFF800000 : f32
  %pz = arith.constant 0.0 : f32
  %nz = arith.constant -0.0 : f32
  %a = arith.maxnumf %x, %ninf : f32
  %b = arith.addf %z, %pz : f32
  %c = arith.subf %z, %nz : f32
  return %a, %b, %c : f32, f32, f32
}
