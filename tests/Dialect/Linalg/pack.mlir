// RUN: minir-opt
// RUN: minir-opt --canonicalize
// EXPECTED: as MLIR

func.func @there_and_back(%t: tensor<7x8xf32>, %zero: f32) -> tensor<7x8xf32> {
  %tiles = tensor.empty() : tensor<2x4x2x4xf32>
  %packed = linalg.pack %t padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [2, 4] into %tiles : tensor<7x8xf32> -> tensor<2x4x2x4xf32>
  %negated = arith.negf %packed : tensor<2x4x2x4xf32>
  %r = linalg.unpack %negated outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %t
      : tensor<2x4x2x4xf32> -> tensor<7x8xf32>
  return %r : tensor<7x8xf32>
}

func.func @they_cancel(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<2x4xf32> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
