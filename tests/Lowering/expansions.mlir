// RUN: minir-opt --convert-tensor-to-linalg --empty-tensor-to-alloc-tensor --convert-bufferization-to-memref --memref-expand --expand-strided-metadata --convert-math-to-libm
// EXPECTED: ours, because sizes and strides are computed with arith, and math.rsqrt calls a function that exists
func.func @pad(%t: tensor<?x2xf32>, %x: f32) -> (tensor<?x3xf32>, tensor<?x2xindex>) {
  %0 = tensor.pad %t low[1, 0] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x2xf32> to tensor<?x3xf32>
  %none = tensor.empty() : tensor<0x2xindex>
  %1 = tensor.pad %none low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<0x2xindex> to tensor<2x2xindex>
  %2 = tensor.cast %1 : tensor<2x2xindex> to tensor<?x2xindex>
  return %0, %2 : tensor<?x3xf32>, tensor<?x2xindex>
}

// The stride of a dimension of size 1 says nothing, and only the run shows whether the last has that size.
func.func @collapse(%m: memref<4x8xf32>, %n: index) -> memref<?xf32, strided<[?], offset: 9>> {
  %0 = memref.subview %m[1, 1] [2, %n] [1, 1] : memref<4x8xf32> to memref<2x?xf32, strided<[8, 1], offset: 9>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x?xf32, strided<[8, 1], offset: 9>> into memref<?xf32, strided<[?], offset: 9>>
  return %1 : memref<?xf32, strided<[?], offset: 9>>
}

func.func @reshape(%m: memref<?xf32>, %shape: memref<2xi32>) -> memref<?x4xf32> {
  %0 = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  %1 = memref.reshape %0(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x4xf32>
  return %1 : memref<?x4xf32>
}

func.func @libm(%x: f16, %y: f64) -> (f16, f64) {
  %0 = math.erf %x : f16
  %1 = math.rsqrt %y : f64
  return %0, %1 : f16, f64
}
