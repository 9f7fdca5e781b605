// A constant to fold, and a product that is computed twice. docs/tour.md starts with this function.
func.func @main(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %six = arith.muli %two, %three : i32
  %square = arith.muli %x, %x : i32
  %again = arith.muli %x, %x : i32
  %scaled = arith.muli %square, %six : i32
  %sum = arith.addi %scaled, %again : i32
  return %sum : i32
}
