// Trap: ceiling and floor division of the most negative value. Constant folding must not overflow in an intermediate
// negation; the results are -6553, -6554 and 6554.
// RESULT: -6553 : i16
// RESULT: -6554 : i16
// RESULT: 6554 : i16
func.func @arith_division_limits() -> (i16, i16, i16) {
  %min = arith.constant -32768 : i16
  %p = arith.constant 5 : i16
  %n = arith.constant -5 : i16
  %a = arith.ceildivsi %min, %p : i16
  %b = arith.floordivsi %min, %p : i16
  %c = arith.ceildivsi %min, %n : i16
  return %a, %b, %c : i16, i16, i16
}
