// FLAGS: --one-shot-bufferize
// MLIR: prints memref<4xf32, 3>
// minir: says asks for the memory space
func.func @f(%x: f32, %i: index) -> f32 {
  %empty = bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<4xf32>
  %full = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %0 = tensor.extract %full[%i] : tensor<4xf32>
  return %0 : f32
}

// -----

// FLAGS: --one-shot-bufferize=bufferize-function-boundaries
// MLIR: prints memref.copy %arg0, %arg1
// minir: says cannot write to the buffer of a tensor that the function is given
func.func @f(%t: tensor<4xf32>, %dest: tensor<4xf32>) -> tensor<4xf32> {
  %0 = bufferization.materialize_in_destination %t in %dest : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
