// RUN: minir-opt
// RUN: minir-opt --canonicalize --check-rewrites
// EXPECTED: as MLIR

memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized

func.func @subviews() -> (i32, index, index) {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %any = memref.cast %table : memref<2x3xi32> to memref<?x?xi32>
  %whole = memref.subview %table[0, 0] [2, 3] [1, 1] : memref<2x3xi32> to memref<2x3xi32>
  %column = memref.subview %any[0, %c1] [2, 1] [1, 1] : memref<?x?xi32> to memref<2xi32, strided<[?], offset: ?>>
  %x = memref.load %column[%c1] : memref<2xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
      : memref<2xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %rank = memref.rank %whole : memref<2x3xi32>
  return %x, %size, %rank : i32, index, index
}

func.func @reshapes(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>, memref<3x4x2xf32, strided<[4, 1, 12]>>) {
  %rows = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %back = memref.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %once = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %twice = memref.transpose %once (i, j, k) -> (i, k, j)
      : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %flat, %back, %twice : memref<24xf32>, memref<2x3x4xf32>, memref<3x4x2xf32, strided<[4, 1, 12]>>
}

func.func @bytes(%bytes: memref<16xi8>) -> (memref<?xi16>, memref<2xi8, strided<[3], offset: 1>>) {
  %c2 = arith.constant 2 : index
  %aligned = memref.assume_alignment %bytes, 2 : memref<16xi8>
  %words = memref.view %aligned[%c2][%c2] : memref<16xi8> to memref<?xi16>
  %unranked = memref.cast %bytes : memref<16xi8> to memref<*xi8>
  %some = memref.reinterpret_cast %unranked to offset: [1], sizes: [2], strides: [3]
      : memref<*xi8> to memref<2xi8, strided<[3], offset: 1>>
  return %words, %some : memref<?xi16>, memref<2xi8, strided<[3], offset: 1>>
}
