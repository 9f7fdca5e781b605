// Whether a deadline has passed, on a clock that wraps around.
func.func @main(%deadline: i32, %now: i32) -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %left = arith.subi %deadline, %now : i32
  %late = arith.cmpi slt, %left, %zero : i32
  %due = arith.cmpi eq, %left, %zero : i32
  return %late, %due : i1, i1
}
