// FLAGS: --canonicalize
// MLIR: says are cast incompatible
// minir: prints to tensor<1x2xi8>
func.func @f(%t: tensor<4x4x4xi8>) -> tensor<?x2xi8> {
  %one = arith.constant 1 : index
  %r = tensor.extract_slice %t[0, 0, 0] [%one, 2, 1] [1, 1, 1] : tensor<4x4x4xi8> to tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}
