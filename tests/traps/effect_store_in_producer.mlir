// Trap: the producer body adds each element to a counter in memory. Its effects must happen exactly once per element:
// they may not be duplicated by fusion or dropped.
// INPUT: dense<[1, 8, 2, 9]> : tensor<4xi32>
// RESULT: dense<[1, 64, 4, 81]> : tensor<4xi32>
// RESULT: 20 : i32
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
