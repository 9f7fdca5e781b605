// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR
func.func @twice(%z: complex<f64>) -> (complex<f64>, complex<f64>) {
  %0 = complex.conj %z fastmath<fast> : complex<f64>
  %1 = "complex.conj"(%0) : (complex<f64>) -> complex<f64>
  return %0, %1 : complex<f64>, complex<f64>
}
