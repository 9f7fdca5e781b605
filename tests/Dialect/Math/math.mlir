// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR

func.func @syntax(%f: f32, %i: i32, %t: tensor<?xf16>) -> (f32, f32, f32, i32, tensor<?xi1>) {
  %0 = math.exp %f fastmath<afn> : f32
  %1 = math.fma %f, %0, %f : f32
  %2 = math.fpowi %f, %i : f32, i32
  %3 = math.ctlz %i : i32
  %4 = math.isnan %t : tensor<?xf16>
  return %0, %1, %2, %3, %4 : f32, f32, f32, i32, tensor<?xi1>
}

func.func @floats() -> (f32, f64, f32, f32, f16, tensor<2xf32>) {
  %single = arith.constant 2.5 : f32
  %double = arith.constant 2.0 : f64
  %half = arith.constant -0.25 : f16
  %list = arith.constant dense<[-1.0, 0xFFC00001]> : tensor<2xf32>
  %0 = math.exp %single : f32
  %1 = math.sqrt %double : f64
  %2 = math.round %single : f32
  %3 = math.roundeven %single : f32
  %4 = math.ceil %half : f16
  %5 = math.absf %list : tensor<2xf32>
  return %0, %1, %2, %3, %4, %5 : f32, f64, f32, f32, f16, tensor<2xf32>
}

func.func @integers() -> (i8, i8, i8, i8, i8) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %minusOne = arith.constant -1 : i8
  %0 = math.ipowi %three, %five : i8
  %1 = math.ipowi %three, %minusOne : i8
  %2 = math.ipowi %minusOne, %minusOne : i8
  %3 = math.ctlz %three : i8
  %4 = math.ctpop %minusOne : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

func.func @left_alone() -> (f32, f32, f16, i8) {
  %negative = arith.constant -1.0 : f32
  %half = arith.constant 1.0 : f16
  %zero = arith.constant 0 : i8
  %minusOne = arith.constant -1 : i8
  %0 = math.log %negative : f32
  %1 = math.rsqrt %negative : f32
  %2 = math.exp %half : f16
  %3 = math.ipowi %zero, %minusOne : i8
  return %0, %1, %2, %3 : f32, f32, f16, i8
}
