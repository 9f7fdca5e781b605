// RUN: minir-opt --one-shot-bufferize=bufferize-function-boundaries --canonicalize
// RUN: minir-opt --one-shot-bufferize --canonicalize
// EXPECTED: ours, because minir frees its buffers, and copies slices where MLIR may view them

// A constant becomes a global, a reshape a view, and an init that others still read a copy.
func.func @update(%i: index, %x: i32) -> (tensor<2x2xi32>, i32) {
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %a = tensor.insert %x into %table[%i] : tensor<4xi32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %y = tensor.extract %table[%i] : tensor<4xi32>
  return %b, %y : tensor<2x2xi32>, i32
}

// The loop updates one buffer in place, and frees each slice.
func.func @rows(%t: tensor<?x8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zeros) -> tensor<8xf32> {
    %row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<?x8xf32> to tensor<8xf32>
    %next = linalg.reduce { arith.addf } ins(%row : tensor<8xf32>) outs(%so_far : tensor<8xf32>) dimensions = []
    scf.yield %next : tensor<8xf32>
  }
  return %sum : tensor<8xf32>
}
