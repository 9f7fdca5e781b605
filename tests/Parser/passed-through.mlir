// RUN: minir-opt --split-input-file
// EXPECTED: as MLIR

// A property wins over an attribute of its name.
%0 = "arith.constant"() <{value = 1 : i32}> {value = 2 : i32} : () -> i32

// -----

// The resources of other tools are printed again, after ours.
module attributes {t.a = dense_resource<ours> : tensor<1xi8>} {}
{-#
  dialect_resources: { builtin: { ours: "0x0100000007" } },
  external_resources: { other: { text: "b", flag: true } }
#-}
