func.func @f(%a: i32, %b: i32) -> i32 {
  %d = arith.subi %a, %b : i32
  %r = arith.addi %d, %b : i32
  return %r : i32
}
