// RUN: minir-opt --linalg-fuse-elementwise-ops
// EXPECTED: as MLIR

func.func @expand_passes_collapse(%t: tensor<?x3x35xi8>, %n: index) -> tensor<?x5x7xi8> {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<?x3x35xi8> into tensor<?x35xi8>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 5, 7] : tensor<?x35xi8> into tensor<?x5x7xi8>
  return %1 : tensor<?x5x7xi8>
}

func.func @another_split_of_the_same_dimensions_stays(%t: tensor<2x3xi8>) -> tensor<3x2xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  return %1 : tensor<3x2xi8>
}

func.func @untouched_dimension_keeps_its_size_operand(%t: tensor<?x2x3x35xi8>, %n: index) -> tensor<?x6x5x7xi8> {
  %0 = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<?x2x3x35xi8> into tensor<?x6x35xi8>
  %1 = tensor.expand_shape %0 [[0], [1], [2, 3]] output_shape [%n, 6, 5, 7] : tensor<?x6x35xi8> into tensor<?x6x5x7xi8>
  return %1 : tensor<?x6x5x7xi8>
}
