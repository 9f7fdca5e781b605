// FLAGS: --canonicalize
// MLIR: omits arith.cmpf
// minir: prints arith.cmpf
func.func @f(%x: i8) -> i1 {
  %real = arith.sitofp %x : i8 to f32
  %one = arith.constant 1.0 : f32
  %r = arith.cmpf olt, %real, %one : f32
  return %r : i1
}

// -----

// FLAGS: --canonicalize
// MLIR: omits mulsi_extended
// minir: prints mulsi_extended
func.func @f(%x: i8) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %low, %high = arith.mulsi_extended %x, %one : i8
  return %low, %high : i8, i8
}
