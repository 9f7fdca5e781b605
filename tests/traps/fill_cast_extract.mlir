// Trap: tensor.extract of a linalg.fill whose scalar is f64 while the elements are f32. The extract may fold only to
// the converted scalar, never to the f64 value itself.
// INPUT: 0.1 : f64
// INPUT: 2 : index
// RESULT: 1.000000e-01 : f32
func.func @fill_cast_extract(%s: f64, %i: index) -> f32 {
  %e = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%s : f64) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.extract %f[%i] : tensor<4xf32>
  return %r : f32
}
