// Three quarters of x.
func.func @main(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.constant 4 : i32
  %double = arith.muli %x, %two : i32
  %triple = arith.addi %double, %x : i32
  %result = arith.divsi %triple, %four : i32
  return %result : i32
}
