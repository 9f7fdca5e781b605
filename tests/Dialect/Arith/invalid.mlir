// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f(%x: f32) {
  // expected-error @+1 {{a signless integer or index}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @f(%x: memref<f32>) {
  // expected-error @+1 {{a float, or a tensor or vector}}
  %0 = arith.negf %x : memref<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be an integer, a float or an elements attribute}}
  %0 = arith.constant "one" : i8
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{to a wider one}}
  %0 = arith.extsi %x : i32 to i32
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{to a narrower one}}
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{a signless integer to a float}}
  %0 = arith.sitofp %x : index to f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{between index and a signless integer}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{of one width}}
  %0 = arith.bitcast %x : i32 to f16
  return
}

// -----

func.func @f(%x: tensor<2xi8>) {
  // expected-error @+1 {{shape}}
  %0 = arith.extui %x : tensor<2xi8> to tensor<3xi32>
  return
}

// -----

func.func @f(%c: tensor<?xi1>, %x: tensor<2xi8>) {
  // expected-error @+1 {{expected the condition to be}}
  %0 = arith.select %c, %x, %x : tensor<?xi1>, tensor<2xi8>
  return
}

// -----

func.func @f(%c: i1, %x: i8, %y: i16) {
  // expected-error @+1 {{same type for both choices}}
  %0 = "arith.select"(%c, %x, %y) : (i1, i8, i16) -> i8
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @+1 {{expected the result types}}
  %0:2 = "arith.addui_extended"(%x, %x) : (i8, i8) -> (i16, i1)
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error @+1 {{same ranked shape on both sides}}
  %0 = arith.extui %x : tensor<?xi8> to tensor<3xi32>
  return
}
