// RUN: minir-opt --convert-scf-to-cf=assume-no-overflow
// EXPECTED: as MLIR

func.func @sum(%n: index, %x: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %sum = scf.for %i = %c0 to %n step %c2 iter_args(%so_far = %x) -> f32 {
    %term = scf.if %c -> f32 {
      %square = arith.mulf %so_far, %so_far : f32
      scf.yield %square : f32
    } else {
      scf.yield %x : f32
    }
    %next = arith.addf %so_far, %term : f32
    scf.yield %next : f32
  }
  return %sum : f32
}

func.func @while(%n: i32, %limit: i32) -> (i32, i32) {
  %a = scf.while (%x = %n) : (i32) -> i32 {
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%y: i32):
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  }
  %b = scf.while (%x = %n) : (i32) -> i32 {
    %twice = arith.addi %x, %x : i32
    %more = arith.cmpi slt, %twice, %limit : i32
    scf.condition(%more) %twice : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return %a, %b : i32, i32
}

func.func @region(%c: i1, %x: i8, %y: i8) -> i8 {
  %r = scf.execute_region -> i8 {
    cf.cond_br %c, ^first, ^second
  ^first:
    scf.yield %x : i8
  ^second:
    scf.yield %y : i8
  }
  return %r : i8
}

func.func @parallel(%m: memref<?xf32>, %from: index, %to: index, %step: index, %zero: f32) -> f32 {
  %sum = scf.parallel (%i) = (%from) to (%to) step (%step) init (%zero) -> f32 {
    %x = memref.load %m[%i] : memref<?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  return %sum : f32
}
