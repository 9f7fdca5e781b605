// FLAGS: --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))'
// MLIR: miscompiles
// minir: prints = 0 to 3 {
func.func @backward(%t: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %a = memref.alloc() : memref<4x4xi32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<4x4xi32>, memref<4x4xi32>) -> ()
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i, %j + 1] : memref<4x4xi32>
      affine.store %x, %a[%i + 1, %j] : memref<4x4xi32>
    }
  }
  %r = bufferization.to_tensor %a restrict : memref<4x4xi32> to tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

// -----

// FLAGS: --pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=2}))'
// MLIR: miscompiles
// minir: prints = 0 to 3 {
func.func @views(%t: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %a = memref.alloc() : memref<4x4xi32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<4x4xi32>, memref<4x4xi32>) -> ()
  %view = memref.cast %a : memref<4x4xi32> to memref<?x?xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %view[%i, %j + 1] : memref<?x?xi32>
      affine.store %x, %a[%i + 1, %j] : memref<4x4xi32>
    }
  }
  %r = bufferization.to_tensor %a restrict : memref<4x4xi32> to tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}
