// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR
func.func private @callee(i32) -> i32
func.func @known_callee(%x: i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}
func.func @casts(%x: i32, %y: i8) -> (i32, i32, i8, i8, i32) {
  %same = builtin.unrealized_conversion_cast %x : i32 to i32
  %there:2 = builtin.unrealized_conversion_cast %x, %y : i32, i8 to f32, f32
  %back:2 = builtin.unrealized_conversion_cast %there#0, %there#1 : f32, f32 to i32, i8
  %swapped:2 = builtin.unrealized_conversion_cast %there#1, %there#0 : f32, f32 to i32, i8
  %none = builtin.unrealized_conversion_cast to i32
  return %same, %back#0, %back#1, %swapped#1, %none : i32, i32, i8, i8, i32
}
