// FLAGS: --linalg-fuse-elementwise-ops
// MLIR: miscompiles
// minir: prints ins(%1
func.func @effect_store_in_producer(%a: tensor<4xi32>) -> (tensor<4xi32>, i32) {
  %z = arith.constant 0 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %z, %cell[] : memref<i32>
  %e = tensor.empty() : tensor<4xi32>
  %p = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%e : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %old = memref.load %cell[] : memref<i32>
    %new = arith.addi %old, %x : i32
    memref.store %new, %cell[] : memref<i32>
    linalg.yield %x : i32
  } -> tensor<4xi32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p : tensor<4xi32>) outs(%e : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %v = arith.muli %x, %x : i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %n = memref.load %cell[] : memref<i32>
  return %r, %n : tensor<4xi32>, i32
}
