// RUN: minir-opt --check-rewrites --affine-scalrep
// RUN: minir-opt --affine-scalrep --explain --verify-diagnostics -o /dev/null
// EXPECTED: as MLIR

func.func @buffer_goes(%a: memref<8xi32>, %x: i32) {
  %t = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %t[%i] : memref<8xi32>
    %y = affine.load %t[%i] : memref<8xi32>
    affine.store %y, %a[%i] : memref<8xi32>
  }
  memref.dealloc %t : memref<8xi32>
  return
}

func.func @loaded_twice_and_stored_twice(%a: memref<9xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<9xi32>
    affine.store %x, %a[%i + 1] : memref<9xi32>
    %y = affine.load %a[%i] : memref<9xi32>
    %z = arith.addi %x, %y : i32
    affine.store %z, %a[%i + 1] : memref<9xi32>
  }
  return
}

func.func @loop_comes_round(%a: memref<i32>, %x: i32) {
  // expected-note @below {{see this 'affine.store'}}
  affine.store %x, %a[] : memref<i32>
  affine.for %i = 0 to 4 {
    // expected-remark @below {{load not replaced: an op since the last access may have written}}
    %y = affine.load %a[] : memref<i32>
    %z = arith.addi %y, %x : i32
    // expected-note @below {{see this 'affine.store'}}
    affine.store %z, %a[] : memref<i32>
  }
  return
}

func.func @written_through_a_view(%a: memref<2x2xi32>, %x: i32, %y: i32) -> i32 {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  // expected-note @below {{see this 'affine.store'}}
  affine.store %x, %a[1, 0] : memref<2x2xi32>
  // expected-note @below {{see this 'affine.store'}}
  affine.store %y, %flat[2] : memref<4xi32>
  // expected-remark @below {{load not replaced}}
  %z = affine.load %a[1, 0] : memref<2x2xi32>
  return %z : i32
}
