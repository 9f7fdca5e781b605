// FLAGS: --canonicalize
// MLIR: hangs
// minir: succeeds
func.func @greedy_branch_cycle(%x: i32, %spin: i1) -> i32 {
  %no = arith.constant false
  cf.cond_br %spin, ^enter, ^done
  ^enter:
  cf.cond_br %no, ^ping, ^pong
  ^ping:
  cf.br ^pong
  ^pong:
  cf.br ^ping
  ^done:
  return %x : i32
}
