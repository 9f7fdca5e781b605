// RUN: minir-opt --canonicalize --mlir-print-local-scope
// EXPECTED: ours, because MLIR makes the casts around a transpose in another order
// Rewrites that MLIR makes too.

#i = affine_map<(i) -> (i)>
#copy = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
!d = tensor<?xf32>
!s = tensor<4xf32>

func.func @identity(%a: !s, %b: !d) -> !d {
  %r = linalg.generic #copy ins(%a : !s) outs(%b : !d) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !d
  return %r : !d
}

func.func @buffers(%a: memref<4xf32>, %b: memref<4xf32>, %none: memref<0xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.exp ins(%none : memref<0xf32>) outs(%none : memref<0xf32>)
  %vague = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.generic #copy ins(%vague : memref<?xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

func.func @static_sizes_spread(%a: tensor<2x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = tensor.cast %r : tensor<?x?xf32> to tensor<?x5xf32>
  return %s : tensor<?x5xf32>
}

func.func @cast_after_transpose(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<2x3xf32> {
  %r = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  %s = tensor.cast %r : tensor<?x?xf32> to tensor<2x3xf32>
  return %s : tensor<2x3xf32>
}

func.func @index_of_unit_loop(%out: memref<1xindex>) {
  linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%out : memref<1xindex>) {
  ^bb0(%y: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

!cube = tensor<2x2x2xf32>
func.func @transposes(%a: !cube, %plane: tensor<2x2xf32>, %out: !cube) -> (!cube, !cube, !cube) {
  %0 = linalg.transpose ins(%a : !cube) outs(%out : !cube) permutation = [1, 0, 2]
  %merged = linalg.transpose ins(%0 : !cube) outs(%out : !cube) permutation = [0, 2, 1]
  %cancelled = linalg.transpose ins(%0 : !cube) outs(%out : !cube) permutation = [1, 0, 2]
  %1 = linalg.broadcast ins(%plane : tensor<2x2xf32>) outs(%out : !cube) dimensions = [1]
  %swapped = linalg.transpose ins(%1 : !cube) outs(%out : !cube) permutation = [1, 2, 0]
  return %merged, %cancelled, %swapped : !cube, !cube, !cube
}

func.func @users_of_a_fill(%x: f32, %a: !s, %b: !s, %i: index) -> (f32, !s, !s, tensor<2x2xf32>, tensor<8xf32>, !d) {
  %fill = linalg.fill ins(%x : f32) outs(%a : !s) -> !s
  %0 = tensor.extract %fill[%i] : !s
  %1 = linalg.copy ins(%fill : !s) outs(%b : !s) -> !s
  %2 = linalg.copy ins(%b : !s) outs(%fill : !s) -> !s
  %3 = tensor.expand_shape %fill [[0, 1]] output_shape [2, 2] : !s into tensor<2x2xf32>
  %4 = tensor.concat dim(0) %fill, %1 : (!s, !s) -> tensor<8xf32>
  %5 = tensor.pad %fill low[1] high[%i] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : !s to !d
  return %0, %1, %2, %3, %4, %5 : f32, !s, !s, tensor<2x2xf32>, tensor<8xf32>, !d
}

func.func @pads_into_a_fill(%x: f32, %a: tensor<2xf32>, %out: tensor<9xf32>) -> tensor<9xf32> {
  %fill = linalg.fill ins(%x : f32) outs(%out : tensor<9xf32>) -> tensor<9xf32>
  %pad = tensor.pad %a low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to !s
  %first = tensor.insert_slice %pad into %fill[0] [4] [1] : !s into tensor<9xf32>
  %apart = tensor.insert_slice %pad into %first[5] [4] [1] : !s into tensor<9xf32>
  %overlapping = tensor.insert_slice %pad into %apart[2] [4] [1] : !s into tensor<9xf32>
  return %overlapping : tensor<9xf32>
}
