// RUN: minir-opt --canonicalize --cse --linalg-fuse-elementwise-ops --allow-unregistered-dialect
// EXPECTED: ours, because MLIR crashes on an op that uses its own result

// In a graph region, ops may depend on their own results. They stay as they are, and the rest still folds.
%self = linalg.copy ins(%self : tensor<2xi32>) outs(%self : tensor<2xi32>) -> tensor<2xi32>
%zero = arith.constant 0 : i32
%ping = arith.addi %pong, %zero : i32
%pong = arith.addi %ping, %zero : i32
%folds = arith.addi %zero, %zero : i32
"t.use"(%self, %ping, %folds) : (tensor<2xi32>, i32, i32) -> ()
