// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR drops casts that hide a mismatch

func.func @syntax(%n: index, %x: f32, %any: memref<*xf32>) -> (f32, index, memref<4xf32, strided<[1], offset: ?>>) {
  %heap = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
  %stack = memref.alloca() : memref<f32>
  %strided = memref.alloc()[%n] : memref<4xf32, strided<[1], offset: ?>>
  memref.store %x, %heap[%n, %n] {nontemporal = true} : memref<?x4xf32>
  memref.copy %heap, %any : memref<?x4xf32> to memref<*xf32>
  %0 = memref.load %stack[] : memref<f32>
  %1 = memref.dim %any, %n : memref<*xf32>
  memref.dealloc %heap : memref<?x4xf32>
  return %0, %1, %strided : f32, index, memref<4xf32, strided<[1], offset: ?>>
}

func.func @sizes_and_casts(%n: index) -> (index, index, index, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4, %n) : memref<?x?xf32>
  %0 = memref.dim %m, %c0 : memref<?x?xf32>
  %1 = memref.dim %m, %c1 : memref<?x?xf32>
  %2 = memref.dim %m, %c4 : memref<?x?xf32>
  %3 = memref.load %m[%c0, %c1] : memref<?x?xf32>
  return %0, %1, %2, %3 : index, index, index, f32
}

// The inner buffer escapes through the store, so it stays.
func.func @unread_buffers(%x: f32, %outer: memref<memref<f32>>) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.copy %unread, %unread : memref<f32> to memref<f32>
  memref.dealloc %unread : memref<f32>
  %inner = memref.alloc() : memref<f32>
  memref.store %inner, %outer[] : memref<memref<f32>>
  return
}

// Without the casts the ops would be invalid.
func.func @casts_that_hide_a_mismatch(%four: memref<4xf32>, %five: memref<5xf32>) -> memref<5xf32> {
  %a = memref.cast %four : memref<4xf32> to memref<?xf32>
  memref.copy %a, %five : memref<?xf32> to memref<5xf32>
  %b = memref.cast %a : memref<?xf32> to memref<5xf32>
  return %b : memref<5xf32>
}
