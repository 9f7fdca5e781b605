// Trap: an index is narrowed to i8 and widened again, signed and unsigned. The narrowing loses bits, so neither pair of
// casts may cancel.
// INPUT: 1000 : index
// RESULT: -24 : index
// RESULT: 232 : index
func.func @arith_index_cast_round_trip(%n: index) -> (index, index) {
  %a = arith.index_cast %n : index to i8
  %s = arith.index_cast %a : i8 to index
  %b = arith.index_castui %n : index to i8
  %u = arith.index_castui %b : i8 to index
  return %s, %u : index, index
}
