// RUN: minir-opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{a size operand for each of the 1 dynamic}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{layout's 0 symbols}}
  %0 = memref.alloca()[%n] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected 1 indices, got 0}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: i8) {
  // expected-error @+1 {{cannot store}}
  "memref.store"(%x, %m) : (i8, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{rank 0}}
  %0 = memref.dim %m, %n : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xi32>) {
  // expected-error @+1 {{same element type}}
  memref.copy %a, %b : memref<4xf32> to memref<4xi32>
  return
}
