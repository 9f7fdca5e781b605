// RUN: minir-opt
// EXPECTED: as MLIR
// Every op of the dialect, in its custom form.

func.func @sizes(%t: tensor<4x?xf32>, %i: index) {
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xi32>
  %2 = tensor.dim %t, %i : tensor<4x?xf32>
  %3 = tensor.rank %0 : tensor<*xf32>
  return
}

func.func @making(%x: f32, %n: index) {
  %0 = tensor.empty(%n) {note} : tensor<?x2xf32>
  %1 = tensor.splat %x : tensor<3x2xf32>
  %2 = tensor.splat %x[%n] : tensor<?xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %4 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %5 = tensor.concat dim(0) %0, %1 : (tensor<?x2xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %6 = tensor.pad %1 nofold low[1, 0] high[2, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x2xf32> to tensor<6x?xf32>
  return
}

func.func @parts(%t: tensor<6x9xi8>, %i: index) {
  %0 = tensor.extract %t[%i, %i] : tensor<6x9xi8>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<6x9xi8>
  %2 = tensor.extract_slice %t[%i, 1] [1, %i] [1, 2] : tensor<6x9xi8> to tensor<?xi8>
  %3 = tensor.insert_slice %2 into %1[0, 0] [%i, 1] [%i, 1] : tensor<?xi8> into tensor<6x9xi8>
  return
}

func.func @reshapes(%t: tensor<?x6xf16>, %n: index, %shape: tensor<3xi64>, %scalar: tensor<f16>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf16> into tensor<?xf16>
  %1 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf16> into tensor<?x2x3xf16>
  %2 = tensor.expand_shape %scalar [] output_shape [1] : tensor<f16> into tensor<1xf16>
  %3 = tensor.reshape %t(%shape) : (tensor<?x6xf16>, tensor<3xi64>) -> tensor<?x?x?xf16>
  return
}

// The type of an element is not spelled, and its definition comes later in the text.
func.func @element_defined_below(%t: tensor<f32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<f32>) {
  cf.br ^define
^use:
  %0 = tensor.from_elements %x : tensor<1xf32>
  %1 = tensor.splat %x : tensor<2xf32>
  %2 = tensor.insert %x into %t[] : tensor<f32>
  return %0, %1, %2 : tensor<1xf32>, tensor<2xf32>, tensor<f32>
^define:
  %x = arith.constant 1.0 : f32
  cf.br ^use
}
