// RUN: minir-opt --mlir-print-local-scope --check-rewrites --affine-loop-fusion=assume-distinct-arguments --explain --verify-diagnostics
// EXPECTED: ours, because MLIR computes slices of the producer again, into buffers of their own

func.func @nests(%a: memref<4x3xi32>, %b: memref<4x3xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 3 {
      affine.store %x, %a[%i, %j] : memref<4x3xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 3 {
      %y = affine.load %a[%i, %j] : memref<4x3xi32>
      affine.store %y, %b[%i, %j] : memref<4x3xi32>
    }
  }
  return
}

func.func @first_is_longer(%a: memref<9xi32>, %b: memref<9xi32>, %x: i32) {
  affine.for %i = 1 to 9 {
    affine.store %x, %a[%i] : memref<9xi32>
  }
  affine.for %i = 1 to 7 {
    %y = affine.load %a[%i - 1] : memref<9xi32>
    affine.store %y, %b[%i] : memref<9xi32>
  }
  return
}

func.func @flat_beside_nested(%a: memref<12xi32>, %b: memref<3x4xi32>, %x: i32) {
  affine.for %i = 0 to 12 {
    affine.store %x, %a[%i] : memref<12xi32>
  }
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %y = affine.load %a[%i * 4 + %j] : memref<12xi32>
      affine.store %y, %b[%i, %j] : memref<3x4xi32>
    }
  }
  return
}

func.func @shifted(%a: memref<9xi32>, %b: memref<9xi32>, %x: i32) {
  affine.for %i = 1 to 9 {
    affine.store %x, %a[%i] : memref<9xi32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i + 1] : memref<9xi32>
    affine.store %y, %b[%i] : memref<9xi32>
  }
  return
}

func.func @tiles(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %t = 0 to 8 step 4 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to affine_map<(t) -> (t + 4)>(%t) {
      affine.store %x, %a[%i] : memref<8xi32>
    }
  }
  affine.for %t = 0 to 8 step 4 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to affine_map<(t) -> (t + 4)>(%t) {
      %y = affine.load %a[%i] : memref<8xi32>
      affine.store %y, %b[%i] : memref<8xi32>
    }
  }
  return
}

func.func @reads_ahead(%a: memref<9xi32>, %b: memref<9xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    // expected-note @below {{see this 'affine.store'}}
    affine.store %x, %a[%i] : memref<9xi32>
  }
  // expected-remark @below {{not fused with an earlier one: two accesses to one element might change places}}
  affine.for %i = 0 to 4 {
    // expected-note @below {{see this 'affine.load'}}
    %y = affine.load %a[%i * 2 + 2] : memref<9xi32>
    affine.store %y, %b[%i] : memref<9xi32>
  }
  return
}

func.func @op_between(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  // expected-note @below {{see this 'affine.load'}}
  %last = affine.load %a[7] : memref<8xi32>
  // expected-remark @below {{an op between the loops must stay after one and before the other}}
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xi32>
    // expected-note @below {{see this 'arith.addi'}}
    %z = arith.addi %y, %last : i32
    affine.store %z, %b[%i] : memref<8xi32>
  }
  return
}

// Its arguments are taken to be distinct only until a call shows that they may not be.
func.func private @overlapping_arguments(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    // expected-note @below {{see this 'affine.store'}}
    affine.store %x, %a[%i] : memref<8xi32>
  }
  // expected-remark @below {{two buffers may overlap}}
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xi32>
    %z = arith.addi %y, %y : i32
    // expected-note @below {{see this 'affine.store'}}
    affine.store %z, %b[7 - %i] : memref<8xi32>
  }
  return
}

func.func @caller(%a: memref<8xi32>, %x: i32) {
  call @overlapping_arguments(%a, %a, %x) : (memref<8xi32>, memref<8xi32>, i32) -> ()
  return
}
