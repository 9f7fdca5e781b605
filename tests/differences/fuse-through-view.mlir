// FLAGS: --affine-loop-fusion
// MLIR: miscompiles
// minir: succeeds
func.func @views(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<4xi32>, memref<4xi32>) -> ()
  %view = memref.cast %a : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %y = affine.load %view[3 - %i] : memref<?xi32>
    affine.store %y, %b[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %y = affine.load %b[%i] : memref<4xi32>
    affine.store %y, %a[%i] : memref<4xi32>
  }
  %r = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
