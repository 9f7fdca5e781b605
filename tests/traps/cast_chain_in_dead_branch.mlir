// Trap: a chain of casts that could never succeed (3 to ? to 5) sits in a branch that is not taken. The IR is valid;
// folding must not crash or build a direct cast from 3 to 5.
// INPUT: dense<[0.125, 1.0, 0.25]> : tensor<3xf32>
// INPUT: dense<[0.625, 1.5, 0.75, 1.625, 0.875]> : tensor<5xf32>
// INPUT: false
// RESULT: dense<[6.250000e-01, 1.500000e+00, 7.500000e-01, 1.625000e+00, 8.750000e-01]> : tensor<5xf32>
func.func @cast_chain_in_dead_branch(%a: tensor<3xf32>, %b: tensor<5xf32>, %c: i1) -> tensor<5xf32> {
  %r = scf.if %c -> tensor<5xf32> {
    %d = tensor.cast %a : tensor<3xf32> to tensor<?xf32>
    %s = tensor.cast %d : tensor<?xf32> to tensor<5xf32>
    scf.yield %s : tensor<5xf32>
  } else {
    scf.yield %b : tensor<5xf32>
  }
  return %r : tensor<5xf32>
}
