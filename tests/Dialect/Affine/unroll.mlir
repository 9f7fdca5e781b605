// RUN: minir-opt --mlir-print-local-scope --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// RUN: minir-opt --mlir-print-local-scope --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-full}))'
// EXPECTED: as MLIR

func.func @one_left_over(%m: memref<8xf32>, %zero: f32) -> f32 {
  %sum = affine.for %i = 1 to 6 iter_args(%total = %zero) -> f32 {
    %x = affine.load %m[%i] : memref<8xf32>
    %next = arith.addf %total, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @tile(%m: memref<?xf32>, %x: f32, %n: index) {
  affine.for %t = 0 to %n step 4 {
    affine.for %i = affine_map<(t) -> (t)>(%t) to affine_map<(t) -> (t + 4)>(%t) step 2 {
      affine.store %x, %m[%i] : memref<?xf32>
    }
  }
  return
}

// Inside the outer loop %n is positive, so the clean-up loop needs no `max`.
func.func @square(%m: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
