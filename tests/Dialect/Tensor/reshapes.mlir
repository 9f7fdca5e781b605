// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR cancels reshapes beside a size of 0

func.func @round_trip_cancels(%t: tensor<?x5xi8>, %n: index) -> tensor<?x5xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x5xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 5] : tensor<?xi8> into tensor<?x5xi8>
  return %1 : tensor<?x5xi8>
}

func.func @two_dynamic_sizes_may_be_split_anew(%t: tensor<?x?xi8>, %m: index, %n: index) -> tensor<?x?xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%m, %n] : tensor<?xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

func.func @a_size_beside_zero_may_change(%t: tensor<?x0xi8>, %n: index) -> tensor<?x0xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 0] : tensor<?xi8> into tensor<?x0xi8>
  return %1 : tensor<?x0xi8>
}

func.func @two_expands_merge(%t: tensor<30xi8>) -> tensor<2x3x5xi8> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6, 5] : tensor<30xi8> into tensor<6x5xi8>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xi8> into tensor<2x3x5xi8>
  return %1 : tensor<2x3x5xi8>
}

func.func @expand_of_collapse(%t: tensor<2x3x5xi8>) -> (tensor<6x5xi8>, tensor<5x6xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x5xi8> into tensor<30xi8>
  %merges = tensor.expand_shape %0 [[0, 1]] output_shape [6, 5] : tensor<30xi8> into tensor<6x5xi8>
  %stays = tensor.expand_shape %0 [[0, 1]] output_shape [5, 6] : tensor<30xi8> into tensor<5x6xi8>
  return %merges, %stays : tensor<6x5xi8>, tensor<5x6xi8>
}

func.func @collapse_of_expand_multiplies_sizes(%t: tensor<?xi8>, %n: index) -> tensor<?x5xi8> {
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [%n, 3, 5] : tensor<?xi8> into tensor<?x3x5xi8>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x3x5xi8> into tensor<?x5xi8>
  return %1 : tensor<?x5xi8>
}

func.func @casts_move_below_reshapes(%t: tensor<6x5xi8>) -> (tensor<?xi8>, tensor<?x3x5xi8>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<6x5xi8> to tensor<?x5xi8>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x5xi8> into tensor<?xi8>
  %2 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, 3, 5] : tensor<?x5xi8> into tensor<?x3x5xi8>
  return %1, %2 : tensor<?xi8>, tensor<?x3x5xi8>
}

func.func @sources_take_the_new_shape(%x: i8) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %constant = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %splat = tensor.splat %x : tensor<1x2xi8>
  %elements = tensor.from_elements %x, %x : tensor<1x2xi8>
  %0 = tensor.collapse_shape %constant [[0, 1]] : tensor<1x2xi8> into tensor<2xi8>
  %1 = tensor.collapse_shape %splat [[0, 1]] : tensor<1x2xi8> into tensor<2xi8>
  %2 = tensor.collapse_shape %elements [[0, 1]] : tensor<1x2xi8> into tensor<2xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

func.func @constant_keeps_a_dynamic_reshape(%n: index) -> tensor<?xi8> {
  %constant = arith.constant dense<1> : tensor<i8>
  %0 = tensor.expand_shape %constant [] output_shape [%n] : tensor<i8> into tensor<?xi8>
  return %0 : tensor<?xi8>
}
