// RUN: minir-opt --mlir-print-local-scope --check-rewrites '--affine-loop-tile=tile-sizes=4,3 assume-distinct-arguments' --explain --verify-diagnostics
// EXPECTED: ours, because MLIR also tiles nests whose dependences forbid it

func.func @partial_tiles(%a: memref<10x6xi32>, %b: memref<6x10xi32>) {
  affine.for %i = 0 to 10 {
    affine.for %j = 0 to 6 {
      %x = affine.load %a[%i, %j] : memref<10x6xi32>
      affine.store %x, %b[%j, %i] : memref<6x10xi32>
    }
  }
  return
}

func.func @dependence_goes_forward(%a: memref<9x7xi32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 1 to 7 {
      %x = affine.load %a[%i - 1, %j - 1] : memref<9x7xi32>
      affine.store %x, %a[%i, %j] : memref<9x7xi32>
    }
  }
  return
}

func.func @dependence_goes_backward(%a: memref<9x7xi32>) {
  affine.for %i = 1 to 9 {
    // expected-remark @below {{loop not tiled: two accesses to one element might change places}}
    affine.for %j = 0 to 6 {
      // expected-note @below {{see this 'affine.load'}}
      %x = affine.load %a[%i - 1, %j + 1] : memref<9x7xi32>
      // expected-note @below {{see this 'affine.store'}}
      affine.store %x, %a[%i, %j] : memref<9x7xi32>
    }
  }
  return
}

func.func @views(%a: memref<8x8xi32>) {
  %t = memref.transpose %a (i, j) -> (j, i) : memref<8x8xi32> to memref<8x8xi32, strided<[1, 8]>>
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop not tiled: two views of one buffer may overlap}}
    affine.for %j = 0 to 8 {
      // expected-note @below {{see this 'affine.load'}}
      %x = affine.load %t[%i, %j] : memref<8x8xi32, strided<[1, 8]>>
      // expected-note @below {{see this 'affine.store'}}
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

func.func @triangle(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop not tiled: the bounds of a loop depend on an outer loop}}
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
