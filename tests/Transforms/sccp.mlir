// RUN: minir-opt --sccp --split-input-file
// EXPECTED: as MLIR

// The branch is dead because the value is 1, and the value is 1 because the branch is dead.
func.func @optimism(%n: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %r = scf.for %i = %n to %n step %n iter_args(%x = %one) -> i32 {
    %differs = arith.cmpi ne, %x, %one : i32
    %next = scf.if %differs -> i32 {
      scf.yield %two : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// The first guess, that %x is 0, must leave no trace in the ops that were folded with it.
func.func @refuted_guess(%c: i1, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^loop(%zero : i32)
^loop(%x: i32):
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^loop(%sum : i32), ^exit
^exit:
  return %sum : i32
}

// -----

func.func @switches(%y: i32) -> i32 {
  %selector = arith.constant 5 : index
  %five = scf.index_switch %selector -> i32
  case 2 { scf.yield %y : i32 }
  case 5 { %c = arith.constant 5 : i32  scf.yield %c : i32 }
  default { scf.yield %y : i32 }
  cf.switch %five : i32, [default: ^exit(%y : i32), 5: ^five]
^five:
  %square = arith.muli %five, %five : i32
  cf.br ^exit(%square : i32)
^exit(%r: i32):
  return %r : i32
}

// -----

// Only the first of these is known to get nothing but 3.
func.func private @called(%x: i32) -> i32 { return %x : i32 }
func.func private @taken(%x: i32) -> i32 { return %x : i32 }
func.func @public(%x: i32) -> i32 { return %x : i32 }
func.func @calls() -> (i32, i32, i32, (i32) -> i32) {
  %three = arith.constant 3 : i32
  %a = call @called(%three) : (i32) -> i32
  %b = call @taken(%three) : (i32) -> i32
  %d = call @public(%three) : (i32) -> i32
  %address = constant @taken : (i32) -> i32
  return %a, %b, %d, %address : i32, i32, i32, (i32) -> i32
}
