// RUN: minir-opt
// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR

func.func @reduce(%m: memref<?x?xf32>, %n: index, %zero: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.parallel (%i, %once) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) init (%zero) -> f32 {
    %x = memref.load %m[%i, %once] : memref<?x?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  return %sum : f32
}

func.func @forall(%row: tensor<4xf32>, %t: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %c6 = arith.constant 6 : index
  %r = scf.forall (%i) = (0) to (%c6) step (2) shared_outs(%out = %t) -> tensor<6x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<6x4xf32>
    }
  }
  return %r : tensor<6x4xf32>
}
