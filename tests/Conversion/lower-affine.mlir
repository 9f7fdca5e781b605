// RUN: minir-opt --lower-affine --check-rewrites
// EXPECTED: as MLIR

func.func @loop(%m: memref<8xi32>, %n: index, %x: i32) {
  affine.for %i = max affine_map<()[n] -> (n floordiv 2, 0)>()[%n] to min affine_map<()[n] -> (n ceildiv 3, 8)>()[%n] {
    affine.if affine_set<(i) : (i mod 2 == 0, i - 1 >= 0)>(%i) {
      affine.store %x, %m[%i - 1] : memref<8xi32>
    }
  }
  return
}

func.func @reduction(%m: memref<4x2xi32>) -> i32 {
  %sum = affine.parallel (%i, %j) = (0, 0) to (4, 2) reduce ("addi") -> i32 {
    %x = affine.load %m[%i, %j] : memref<4x2xi32>
    affine.yield %x : i32
  }
  return %sum : i32
}

func.func @digits(%number: index) -> index {
  %digits:2 = affine.delinearize_index %number into (3, 5) : index, index
  %swapped = affine.linearize_index [%digits#1, %digits#0] by (5, 3) : index
  return %swapped : index
}
