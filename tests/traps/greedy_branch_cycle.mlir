// Trap: two empty blocks branch to each other, behind a condition that folds. Skipping over empty blocks must notice
// the cycle and terminate; the function returns %x.
// INPUT: 5 : i32
// INPUT: false
// RESULT: 5 : i32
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
