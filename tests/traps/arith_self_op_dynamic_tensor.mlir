// Trap: x - x and x xor x on a tensor of dynamic shape. There is no constant of that type, so these must not fold to a
// dense zero.
// INPUT: dense<[1, 8, 2]> : tensor<3xi32>
// RESULT: dense<0> : tensor<3xi32>
// RESULT: dense<0> : tensor<3xi32>
func.func @arith_self_op_dynamic_tensor(%a: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %r = arith.subi %a, %a : tensor<?xi32>
  %s = arith.xori %a, %a : tensor<?xi32>
  return %r, %s : tensor<?xi32>, tensor<?xi32>
}
