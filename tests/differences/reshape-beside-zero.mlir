// FLAGS: --canonicalize
// MLIR: prints return %arg0
// minir: prints tensor.expand_shape
func.func @f(%t: tensor<?x0xi8>, %n: index) -> tensor<?x0xi8> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xi8> into tensor<?x0xi8>
  return %r : tensor<?x0xi8>
}
