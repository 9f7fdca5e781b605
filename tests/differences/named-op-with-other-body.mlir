// MLIR: prints linalg.add
// MLIR: omits arith.muli
// minir: says has another body than its name implies
func.func @f(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %o: i32):
    %p = arith.muli %x, %y : i32
    linalg.yield %p : i32
  }) : (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
