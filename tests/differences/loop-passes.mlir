// FLAGS: --affine-loop-fusion
// MLIR: prints memref<1xf32>
// minir: omits memref<1xf32>
func.func @no_private_buffer(%out: memref<8xf32>, %x: f32) {
  %t = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %t[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %t[%i] : memref<8xf32>
    affine.store %y, %out[%i] : memref<8xf32>
  }
  return
}

// -----

// FLAGS: --affine-loop-unroll
// MLIR: says unable to schedule pass
// minir: succeeds
func.func @on_a_module() {
  return
}
