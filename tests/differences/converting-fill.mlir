// FLAGS: --canonicalize
// MLIR: says doesn't match function result type
// minir: prints arith.truncf
func.func @fill_cast_extract(%s: f64, %i: index) -> f32 {
  %e = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%s : f64) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.extract %f[%i] : tensor<4xf32>
  return %r : f32
}

// -----

// FLAGS: --canonicalize
// MLIR: miscompiles
// minir: succeeds
// inputs: -1
func.func @fill_then_unsigned_copy(%s: i8) -> tensor<3xi32> {
  %e = tensor.empty() : tensor<3xi8>
  %f = linalg.fill ins(%s : i8) outs(%e : tensor<3xi8>) -> tensor<3xi8>
  %w = tensor.empty() : tensor<3xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%f : tensor<3xi8>) outs(%w : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
