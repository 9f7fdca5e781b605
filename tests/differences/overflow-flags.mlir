// FLAGS: --canonicalize
// MLIR: prints overflow<nsw>
// minir: omits overflow<nsw>
func.func @arith_nsw_reassociation(%x: i8) -> i8 {
  %k = arith.constant 100 : i8
  %t = arith.addi %x, %k overflow<nsw> : i8
  %r = arith.addi %t, %k overflow<nsw> : i8
  return %r : i8
}

// -----

// FLAGS: --canonicalize
// MLIR: prints overflow<nsw>
// minir: omits overflow<nsw>
func.func @f(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %b = arith.trunci %a overflow<nsw> : i16 to i8
  return %b : i8
}
