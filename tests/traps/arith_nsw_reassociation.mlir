// Trap: two nsw additions whose constants overflow when summed. Merging them must drop nsw: for x = -100 the input
// gives 100, while x + (-56) with nsw is poison.
// INPUT: -100 : i8
// RESULT: 100 : i8
func.func @arith_nsw_reassociation(%x: i8) -> i8 {
  %k = arith.constant 100 : i8
  %t = arith.addi %x, %k overflow<nsw> : i8
  %r = arith.addi %t, %k overflow<nsw> : i8
  return %r : i8
}
