// MLIR: succeeds
// minir: says error
func.func @f(%t: tensor<f32>) {
  %r = tensor.expand_shape %t [] output_shape [2] : tensor<f32> into tensor<2xf32>
  return
}

// -----

// MLIR: succeeds
// minir: says error
func.func @f(%t: tensor<2xf32>, %x: i32) {
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xf32> to tensor<4xi32>
  return
}

// -----

// MLIR: succeeds
// minir: says error
func.func @f(%x: i8) {
  cf.switch %x : i8, [default: ^end, 300: ^end]
^end:
  return
}
