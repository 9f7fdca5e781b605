// FLAGS: --canonicalize
// MLIR: prints return %arg0
// minir: prints linalg.pack
func.func @f(%tiles: tensor<?x4xf32>, %fewer: tensor<?xf32>, %into: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %flat = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %fewer : tensor<?x4xf32> -> tensor<?xf32>
  %r = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %into : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----

// FLAGS: --canonicalize
// MLIR: prints return %arg0
// minir: prints linalg.unpack
func.func @f(%flat: tensor<?xf32>, %into: tensor<?x4xf32>, %fewer: tensor<?xf32>) -> tensor<?xf32> {
  %tiles = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %into : tensor<?xf32> -> tensor<?x4xf32>
  %r = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %fewer : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
