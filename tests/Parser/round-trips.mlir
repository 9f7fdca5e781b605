// RUN: minir-opt --split-input-file --verify-roundtrip
// EXPECTED: ours, because MLIR prints these in forms that it cannot read

module attributes {t.a = affine_map<(a) -> (a - 9223372036854775807 - 1, a * (-9223372036854775807 - 1))>,
                   t.b = affine_map<(a, b) -> (a + b * (-9223372036854775807 - 1), -9223372036854775807 - 1)>,
                   t.c = affine_set<(a) : (a - 9223372036854775807 - 1 >= 0)>} {}

// -----

module attributes {t.a = sparse<[[0, 0], [0, 0]], [1, 2]> : tensor<2x2xi8>} {}
