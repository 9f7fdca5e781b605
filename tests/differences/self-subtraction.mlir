// FLAGS: --canonicalize
// MLIR: prints arith.constant dense<0> : tensor<?xi32>
// minir: prints arith.subi
func.func @arith_self_op_dynamic_tensor(%a: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %r = arith.subi %a, %a : tensor<?xi32>
  %s = arith.xori %a, %a : tensor<?xi32>
  return %r, %s : tensor<?xi32>, tensor<?xi32>
}
