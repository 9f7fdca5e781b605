// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR does not fold ceildivsi of the least number

func.func @wrapping() -> (i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -100 : i8
  %b = arith.constant 3 : i8
  %0 = arith.muli %a, %b : i8
  %1 = arith.divui %a, %b : i8
  %2 = arith.remsi %a, %b : i8
  %3 = arith.shrsi %a, %b : i8
  %4 = arith.shrui %a, %b : i8
  %5 = arith.maxui %a, %b : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

// -6553, -6554 and 6554: no step may overflow.
func.func @rounding_the_most_negative() -> (i16, i16, i16) {
  %min = arith.constant -32768 : i16
  %p = arith.constant 5 : i16
  %n = arith.constant -5 : i16
  %0 = arith.ceildivsi %min, %p : i16
  %1 = arith.floordivsi %min, %p : i16
  %2 = arith.ceildivsi %min, %n : i16
  return %0, %1, %2 : i16, i16, i16
}

func.func @undefined_results_stay() -> (i64, i64, i64, i64, i8, i8, f16) {
  %min = arith.constant -9223372036854775808 : i64
  %minus = arith.constant -1 : i64
  %zero = arith.constant 0 : i64
  %width = arith.constant 64 : i64
  %large = arith.constant 128.0 : f32
  %negative = arith.constant -1.0 : f32
  %inexact = arith.constant 0.1 : f32
  %0 = arith.divsi %min, %minus : i64
  %1 = arith.divui %min, %zero : i64
  %2 = arith.remsi %min, %zero : i64
  %3 = arith.shli %minus, %width : i64
  %4 = arith.fptosi %large : f32 to i8
  %5 = arith.fptoui %negative : f32 to i8
  %6 = arith.truncf %inexact : f32 to f16
  return %0, %1, %2, %3, %4, %5, %6 : i64, i64, i64, i64, i8, i8, f16
}

func.func @floats() -> (f16, bf16, f32, f32, f32, f32, f32) {
  %h = arith.constant 2048.0 : f16
  %h3 = arith.constant 3.0 : f16
  %b = arith.constant 3.0 : bf16
  %b7 = arith.constant 7.0 : bf16
  %zero = arith.constant 0.0 : f32
  %negativeZero = arith.constant -0.0 : f32
  %nan = arith.constant 0x7FC00123 : f32
  %big = arith.constant 1152921573326323713 : i64
  %0 = arith.addf %h, %h3 : f16
  %1 = arith.divf %b, %b7 : bf16
  %2 = arith.minimumf %zero, %negativeZero : f32
  %3 = arith.divf %zero, %zero : f32
  %4 = arith.maximumf %zero, %nan : f32
  %5 = arith.negf %nan : f32
  %6 = arith.sitofp %big : i64 to f32
  return %0, %1, %2, %3, %4, %5, %6 : f16, bf16, f32, f32, f32, f32, f32
}

func.func @elements() -> (tensor<3xi8>, tensor<3xi1>, tensor<3xi8>, tensor<3xi8>, tensor<1000000x1000000xf32>, tensor<0xi8>) {
  %list = arith.constant dense<[1, -2, 100]> : tensor<3xi8>
  %splat = arith.constant dense<7> : tensor<3xi8>
  %huge = arith.constant dense<3.0> : tensor<1000000x1000000xf32>
  %none = arith.constant dense<> : tensor<0xi8>
  %low, %high = arith.mului_extended %list, %splat : tensor<3xi8>
  %less = arith.cmpi slt, %list, %splat : tensor<3xi8>
  %least = arith.select %less, %list, %splat : tensor<3xi1>, tensor<3xi8>
  %square = arith.mulf %huge, %huge : tensor<1000000x1000000xf32>
  %empty = arith.addi %none, %none : tensor<0xi8>
  return %low, %less, %high, %least, %square, %empty
      : tensor<3xi8>, tensor<3xi1>, tensor<3xi8>, tensor<3xi8>, tensor<1000000x1000000xf32>, tensor<0xi8>
}
