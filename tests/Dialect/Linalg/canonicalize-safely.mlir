// RUN: minir-opt --canonicalize --mlir-print-local-scope
// EXPECTED: ours, because MLIR makes these rewrites
// Rewrites that look right and are not.

!m = tensor<2x2xf32>

func.func @only_the_diagonal_is_copied(%a: !m, %b: !m) -> !m {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !m
  return %r : !m
}

func.func @conversions_are_kept(%x: i32, %a: tensor<2xi8>, %b: tensor<2xi32>, %i: index) -> (i8, tensor<2xi32>) {
  %fill = linalg.fill ins(%x : i32) outs(%a : tensor<2xi8>) -> tensor<2xi8>
  %0 = tensor.extract %fill[%i] : tensor<2xi8>
  %other = linalg.fill ins(%x : i32) outs(%b : tensor<2xi32>) -> tensor<2xi32>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%fill : tensor<2xi8>) outs(%other : tensor<2xi32>) -> tensor<2xi32>
  return %0, %1 : i8, tensor<2xi32>
}

func.func @sizes_that_disagree(%a: tensor<?xf32>, %b: tensor<4xf32>, %c: tensor<5xf32>, %m: tensor<3xf32>)
    -> (tensor<5xf32>, tensor<9xf32>) {
  %0 = linalg.add ins(%a, %b : tensor<?xf32>, tensor<4xf32>) outs(%c : tensor<5xf32>) -> tensor<5xf32>
  %1 = linalg.conv_1d ins(%b, %m : tensor<4xf32>, tensor<3xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<9xf32>
  return %0, %2 : tensor<5xf32>, tensor<9xf32>
}

func.func @pad_inserted_with_a_stride(%x: f32, %a: tensor<2xf32>, %out: tensor<9xf32>) -> tensor<9xf32> {
  %fill = linalg.fill ins(%x : f32) outs(%out : tensor<9xf32>) -> tensor<9xf32>
  %pad = tensor.pad %a low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %r = tensor.insert_slice %pad into %fill[0] [4] [2] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
