// RUN: minir-opt --canonicalize
// EXPECTED: ours, because the trip count of a narrow loop overflows in MLIR

func.func private @next(i8) -> i8
func.func private @test(i8) -> i1
func.func private @use(i1)

// The third loop runs twice, though its bounds are further apart than an i8 can say.
func.func @trip_counts(%x: i8) -> (i8, i8, i8) {
  %low = arith.constant -100 : i8
  %zero = arith.constant 0 : i8
  %high = arith.constant 100 : i8
  %0 = scf.for %i = %high to %low step %high iter_args(%a = %x) -> i8 : i8 {
    %n = func.call @next(%a) : (i8) -> i8
    scf.yield %n : i8
  }
  %1 = scf.for %i = %zero to %high step %high iter_args(%a = %x) -> i8 : i8 {
    %n = func.call @next(%i) : (i8) -> i8
    scf.yield %n : i8
  }
  %2 = scf.for %i = %low to %high step %high iter_args(%a = %x) -> i8 : i8 {
    %n = func.call @next(%a) : (i8) -> i8
    scf.yield %n : i8
  }
  return %0, %1, %2 : i8, i8, i8
}

func.func @idle_iteration_arguments(%n: index, %m: index, %x: i8, %y: i8) -> (i8, i8, i8) {
  %r:4 = scf.for %i = %n to %m step %n iter_args(%same = %y, %a = %x, %twin = %x, %unused = %y) -> (i8, i8, i8, i8) {
    %sum = arith.addi %same, %twin : i8
    %next = arith.muli %sum, %a : i8
    scf.yield %same, %next, %next, %sum : i8, i8, i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}

func.func @conditionals(%c: i1, %x: i8, %y: i8) -> (i8, i8) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r:3 = scf.if %not -> (i8, i8, i8) {
    %n = func.call @next(%x) : (i8) -> i8
    scf.yield %x, %n, %n : i8, i8, i8
  } else {
    func.call @use(%c) : (i1) -> ()
    scf.yield %y, %y, %x : i8, i8, i8
  }
  scf.if %true {
    func.call @use(%c) : (i1) -> ()
  }
  return %r#0, %r#1 : i8, i8
}

func.func @while_with_an_invariant(%x: i8, %y: i8) -> (i8, i8) {
  %r:3 = scf.while (%a = %x, %same = %y) : (i8, i8) -> (i8, i8, i8) {
    %goOn = func.call @test(%a) : (i8) -> i1
    scf.condition(%goOn) %same, %a, %a : i8, i8, i8
  } do {
  ^bb0(%step: i8, %b: i8, %twin: i8):
    %n = arith.addi %twin, %step : i8
    scf.yield %n, %step : i8, i8
  }
  return %r#0, %r#2 : i8, i8
}

func.func @regions_that_run_once(%x: i8, %y: i8) -> i8 {
  %c2 = arith.constant 2 : index
  %0 = scf.index_switch %c2 -> i8
  case 2 {
    %1 = scf.execute_region -> i8 {
      %n = func.call @next(%y) : (i8) -> i8
      scf.yield %n : i8
    }
    scf.yield %1 : i8
  }
  default {
    scf.yield %x : i8
  }
  return %0 : i8
}
