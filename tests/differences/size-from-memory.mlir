// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: miscompiles
// minir: succeeds
// inputs: 8
#id = affine_map<(i) -> (i)>
!t = tensor<?xf32>
func.func @f(%a: !t) -> (tensor<?x?xf32>) {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %rows = memref.alloca() : memref<index>
  %columns = memref.alloca() : memref<index>
  memref.store %two, %rows[] : memref<index>
  memref.store %four, %columns[] : memref<index>
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%a : !t) outs(%a : !t) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> !t
  memref.store %four, %rows[] : memref<index>
  memref.store %two, %columns[] : memref<index>
  %m = memref.load %rows[] : memref<index>
  %n = memref.load %columns[] : memref<index>
  %r = tensor.expand_shape %p [[0, 1]] output_shape [%m, %n] : !t into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
