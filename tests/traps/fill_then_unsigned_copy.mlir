// Trap: linalg.copy widens a filled i8 tensor as unsigned. Folding the copy into a fill must keep the zero extension
// (-1 becomes 255) and must give a valid fill.
// INPUT: -1 : i8
// RESULT: dense<255> : tensor<3xi32>
func.func @fill_then_unsigned_copy(%s: i8) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi8>
  %f = linalg.fill ins(%s : i8) outs(%e : tensor<3xi8>) -> tensor<3xi8>
  %w = tensor.empty() : tensor<3xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : tensor<3xi8>) outs(%w : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
