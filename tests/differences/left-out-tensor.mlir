// FLAGS: --canonicalize
// MLIR: omits tensor.extract
// minir: prints tensor.extract
func.func @f() -> i32 {
  %t = arith.constant sparse<[[1]], [7]> : tensor<4xi32>
  %one = arith.constant 1 : index
  %r = tensor.extract %t[%one] : tensor<4xi32>
  return %r : i32
}
