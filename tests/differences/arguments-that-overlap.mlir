// FLAGS: --affine-loop-fusion
// MLIR: omits cf.cond_br
// minir: prints cf.cond_br
func.func @reverse(%from: memref<4xi32>, %scratch: memref<4xi32>, %to: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %from[3 - %i] : memref<4xi32>
    affine.store %x, %scratch[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %scratch[%i] : memref<4xi32>
    affine.store %x, %to[%i] : memref<4xi32>
  }
  return
}
