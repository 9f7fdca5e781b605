// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR hangs on blocks that branch to each other

func.func private @use(i1)

func.func @constant_conditions(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %flag = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^choose, ^done(%x : i32)
^choose:
  cf.switch %flag : i32, [default: ^done(%x : i32), 2: ^done(%y : i32)]
^done(%result: i32):
  return %result : i32
}

func.func @equal_sides(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^forward(%x : i32), ^done(%y : i32)
^forward(%passed: i32):
  cf.br ^done(%passed : i32)
^done(%result: i32):
  return %result : i32
}

func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^then, ^done
^then:
  call @use(%c) : (i1) -> ()
  cf.br ^done
^done:
  return
}

// The unused argument goes, and the operands of the later case must stay its own.
func.func @switch_operands(%flag: i32, %x: i1, %y: i1, %z: i1) {
  cf.switch %flag : i32, [default: ^done, 1: ^first(%x, %y : i1, i1), 2: ^done, 3: ^first(%y, %z : i1, i1)]
^first(%unused: i1, %used: i1):
  call @use(%used) : (i1) -> ()
  cf.br ^done
^done:
  return
}

func.func @empty_blocks_in_a_cycle(%c: i1, %d: i1) {
  cf.cond_br %c, ^enter, ^done
^enter:
  cf.cond_br %d, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
^done:
  return
}
