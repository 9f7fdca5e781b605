// RUN: minir-opt
// EXPECTED: as MLIR

func.func @loops(%n: index, %k: i32, %x: f32, %c: i1) {
  scf.for %i = %k to %k step %k : i32 {
  } {note}
  %0 = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> f32 {
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  %1 = scf.while (%a = %k) : (i32) -> f32 {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %k : i32
  } attributes {note}
  return
}

func.func @choices(%n: index, %x: f32, %c: i1) {
  scf.if %c {
  }
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  %1 = scf.index_switch %n -> f32
  case -2 {
    scf.yield %x : f32
  }
  default {
    scf.yield %0 : f32
  }
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  default {
  }
  %2 = scf.execute_region -> f32 {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  return
}
