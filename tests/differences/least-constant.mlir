// MLIR: prints d0 - -9223372036854775808
// minir: prints (-9223372036854775807 - 1)
module attributes {t.a = affine_map<(a) -> (a - 9223372036854775807 - 1)>} {}
