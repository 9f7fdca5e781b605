// RUN: minir-opt
// RUN: minir-opt --mlir-print-op-generic
// EXPECTED: as MLIR

#inside = affine_set<(i)[n] : (i - 1 >= 0, n - i - 2 >= 0, i mod 2 == 0)>

func.func @loops(%m: memref<?x8xf32>, %n: index, %zero: f32) -> f32 {
  affine.for %i = -2 to %n step 3 {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i)[n] -> (i + 4, n)>(%i)[%n] {
      %x = affine.load %m[%j * 2 + symbol(%n), %i mod 8] : memref<?x8xf32>
      affine.store %x, %m[%j, 7] : memref<?x8xf32>
    } {hot}
  }
  %sum = affine.for %i = 0 to 8 iter_args(%total = %zero) -> f32 {
    %x = affine.if #inside(%i)[%n] -> f32 {
      %element = affine.load %m[0, %i] : memref<?x8xf32>
      affine.yield %element : f32
    } else {
      affine.yield %zero : f32
    }
    %next = arith.addf %total, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @parallel(%m: memref<?x8xf32>, %n: index) -> f32 {
  %most = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%n), 100), 8) step (1, 2) reduce ("maximumf") -> f32 {
    %x = affine.load %m[%i, %j] : memref<?x8xf32>
    affine.yield %x : f32
  }
  return %most : f32
}

func.func @digits(%number: index, %size: index) -> index {
  %digits:3 = affine.delinearize_index %number into (%size, 4) : index, index, index
  %again = affine.linearize_index disjoint [%digits#0, %digits#1, %digits#2] by (2, %size, 4) : index
  return %again : index
}
