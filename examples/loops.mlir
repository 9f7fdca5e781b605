// out = (a + b) * a, in two loop nests with a buffer between them.
func.func @f(%a: memref<64x48xf32>, %b: memref<64x48xf32>, %out: memref<64x48xf32>) {
  %sum = memref.alloc() : memref<64x48xf32>
  linalg.add ins(%a, %b : memref<64x48xf32>, memref<64x48xf32>) outs(%sum : memref<64x48xf32>)
  linalg.mul ins(%sum, %a : memref<64x48xf32>, memref<64x48xf32>) outs(%out : memref<64x48xf32>)
  memref.dealloc %sum : memref<64x48xf32>
  return
}
