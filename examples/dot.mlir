// Prints the dot product of two vectors: 32.
func.func private @dot(%a: tensor<3xf32>, %b: tensor<3xf32>) -> f32 {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.dot ins(%a, %b : tensor<3xf32>, tensor<3xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  %result = tensor.extract %sum[] : tensor<f32>
  return %result : f32
}

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @format("%g\0A\00")

func.func @main() -> i32 {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %b = arith.constant dense<[4.0, 5.0, 6.0]> : tensor<3xf32>
  %dot = call @dot(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> f32
  %double = arith.extf %dot : f32 to f64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %count = llvm.call @printf(%format, %double) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  %status = arith.constant 0 : i32
  return %status : i32
}
