// FLAGS: --canonicalize --allow-unregistered-dialect
// MLIR: crashes
// minir: prints linalg.copy ins(%0
%0 = linalg.copy ins(%0 : tensor<2xi32>) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
"t.use"(%0) : (tensor<2xi32>) -> ()

// -----

// FLAGS: --canonicalize
// MLIR: hangs
// minir: succeeds
%zero = arith.constant 0 : i32
%0 = arith.addi %0, %zero : i32
