// RUN: minir-opt --split-input-file --verify-roundtrip
// EXPECTED: ours, because MLIR prints the least constant of a map in a form that it cannot read

module attributes {t.a = affine_map<(a) -> (a - 9223372036854775807 - 1, a * (-9223372036854775807 - 1))>,
                   t.b = affine_map<(a, b) -> (a + b * (-9223372036854775807 - 1), -9223372036854775807 - 1)>,
                   t.c = affine_set<(a) : (a - 9223372036854775807 - 1 >= 0)>} {}
