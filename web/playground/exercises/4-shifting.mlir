// Moves a byte up by three places.
func.func @main(%x: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %once = arith.shli %x, %c8 : i32
  %result = arith.shli %once, %c16 : i32
  return %result : i32
}
