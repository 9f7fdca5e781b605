// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<2xf32> to tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{the element widths and the shapes must agree}}
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<2xi16>
  return
}

// -----

func.func @f(%t: tensor<i1>, %i: index) {
  // expected-error @below {{needs a tensor that has dimensions}}
  %0 = tensor.dim %t, %i : tensor<i1>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected 1 dynamic sizes}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected one operand per element}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected the body to yield the element type}}
  %0 = tensor.generate { tensor.yield %x : f32 } : tensor<i32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected 1 body arguments}}
  %0 = tensor.generate { tensor.yield %x : f32 } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xi8>, %b: tensor<1x3xi8>) {
  // expected-error @below {{must agree outside dimension 0}}
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x2xi8>, tensor<1x3xi8>) -> tensor<2x?xi8>
  return
}

// -----

func.func @f(%a: tensor<1xi8>) {
  // expected-error @below {{cannot join dimension -1}}
  %0 = tensor.concat dim(-1) %a : (tensor<1xi8>) -> tensor<1xi8>
  return
}

// -----

func.func @f(%t: tensor<2xi8>, %x: i8) {
  // expected-error @below {{does not match 'tensor<5xi8>'}}
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<?xi8>
  return
}

// -----

func.func @f(%t: tensor<2xi8>, %x: i8) {
  // expected-error @below {{negative or overflows}}
  %0 = tensor.pad %t low[9223372036854775807] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<?xi8>
  return
}

// -----

func.func @f(%t: tensor<2x2xi8>, %i: index) {
  // expected-error @below {{expected 2 indices, got 1}}
  %0 = tensor.extract %t[%i] : tensor<2x2xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{runs out of the bounds}}
  %0 = tensor.extract_slice %t[2] [3] [3] : tensor<8xi8> to tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{runs out of the bounds}}
  %0 = tensor.extract_slice %t[0] [5] [4611686018427387904] : tensor<8xi8> to tensor<5xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{has the negative offset -1}}
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<8xi8> to tensor<2xi8>
  return
}

// -----

func.func @f(%s: tensor<3xi8>, %t: tensor<8x8xi8>) {
  // expected-error @below {{expected the slice to have the type 'tensor<2x3xi8>'}}
  %0 = tensor.insert_slice %s into %t[0, 0] [2, 3] [1, 1] : tensor<3xi8> into tensor<8x8xi8>
  return
}

// -----

func.func @f(%t: tensor<2x3xi8>) {
  // expected-error @below {{must list the dimensions in order}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xi8> into tensor<6xi8>
  return
}

// -----

func.func @f(%t: tensor<2x3xi8>) {
  // expected-error @below {{must be a list of one or more i64 numbers}}
  %0 = tensor.collapse_shape %t [0] : tensor<2x3xi8> into tensor<6xi8>
  return
}

// -----

func.func @f(%t: tensor<2x3xi8>) {
  // expected-error @below {{a shape of rank 0 has one element}}
  %0 = tensor.collapse_shape %t [] : tensor<2x3xi8> into tensor<i8>
  return
}

// -----

func.func @f(%t: tensor<4294967296x4294967296xi8>) {
  // expected-error @below {{overflows}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4294967296x4294967296xi8> into tensor<0xi8>
  return
}

// -----

func.func @f(%t: tensor<?xi8>) {
  // expected-error @below {{expected the collapsed type to be 'tensor<6xi8>'}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<?xi8> into tensor<2x3xi8>
  return
}

// -----

func.func @f(%t: tensor<6xi8>, %s: tensor<1xi32>) {
  // expected-error @below {{must have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<6xi8>, tensor<1xi32>) -> tensor<7xi8>
  return
}
