// FLAGS: --canonicalize
// MLIR: miscompiles
// minir: prints index to i8
// inputs: 1000
func.func @arith_index_cast_round_trip(%n: index) -> (index, index) {
  %a = arith.index_cast %n : index to i8
  %s = arith.index_cast %a : i8 to index
  %b = arith.index_castui %n : index to i8
  %u = arith.index_castui %b : i8 to index
  return %s, %u : index, index
}

// -----

// FLAGS: --canonicalize
// MLIR: omits arith.truncf
// minir: prints arith.truncf
func.func @arith_double_rounding(%x: i64) -> i32 {
  %d = arith.sitofp %x : i64 to f64
  %f = arith.truncf %d : f64 to f32
  %r = arith.bitcast %f : f32 to i32
  return %r : i32
}
