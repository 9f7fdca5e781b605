// MLIR: omits colour
// minir: says has no property 'colour'
%0 = "arith.constant"() <{value = 1 : i32, colour = "red"}> : () -> i32
