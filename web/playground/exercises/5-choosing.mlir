// Whether bit n of x is set. A shift by 32 or more gives poison.
func.func @main(%x: i32, %n: i32) -> i1 {
  %c32 = arith.constant 32 : i32
  %false = arith.constant false
  %fits = arith.cmpi ult, %n, %c32 : i32
  %shifted = arith.shrui %x, %n : i32
  %bit = arith.trunci %shifted : i32 to i1
  %result = arith.select %fits, %bit, %false : i1
  return %result : i1
}
