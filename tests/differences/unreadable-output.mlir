// MLIR: prints d0 - -9223372036854775808
// minir: prints (-9223372036854775807 - 1)
module attributes {t.a = affine_map<(a) -> (a - 9223372036854775807 - 1)>} {}

// -----

// MLIR: prints sparse<0, [1, 2]>
// minir: prints sparse<[[0, 0], [0, 0]], [1, 2]>
module attributes {t.a = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>} {}
