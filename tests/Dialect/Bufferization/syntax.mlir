// RUN: minir-opt
// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR

ml_program.global private mutable @seed(dense<0> : tensor<i64>) : tensor<i64>

func.func @there_and_back(%m: memref<4xf8E4M3FN>) -> memref<4xf8E4M3FN> {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf8E4M3FN> to tensor<4xf8E4M3FN>
  %b = bufferization.to_buffer %t read_only : tensor<4xf8E4M3FN> to memref<4xf8E4M3FN>
  %c = bufferization.clone %b : memref<4xf8E4M3FN> to memref<4xf8E4M3FN>
  return %c : memref<4xf8E4M3FN>
}

func.func @destinations(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index) -> tensor<?xf32> {
  %new = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.materialize_in_destination %copy in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %r = bufferization.materialize_in_destination %t in %new : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.dealloc_tensor %copy : tensor<?xf32>
  vector.print %n : index
  vector.print str "done"
  return %r : tensor<?xf32>
}
