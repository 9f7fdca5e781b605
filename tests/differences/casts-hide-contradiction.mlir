// FLAGS: --canonicalize
// MLIR: says 'memref.copy' op requires the same shape
// minir: prints memref.cast
func.func @f(%four: memref<4xf32>, %five: memref<5xf32>) {
  %some = memref.cast %four : memref<4xf32> to memref<?xf32>
  memref.copy %some, %five : memref<?xf32> to memref<5xf32>
  return
}
