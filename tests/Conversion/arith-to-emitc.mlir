// RUN: minir-opt --convert-arith-to-emitc
// EXPECTED: ours, because MLIR divides an index as unsigned

func.func @integers(%a: i16, %b: i16) -> (i1, i64) {
  %0 = arith.muli %a, %b : i16
  %1 = arith.subi %0, %b overflow<nsw> : i16
  %2 = arith.xori %1, %a : i16
  %3 = arith.remui %2, %b : i16
  %4 = arith.shrsi %3, %a : i16
  %5 = arith.trunci %4 : i16 to i1
  %6 = arith.extui %4 : i16 to i64
  return %5, %6 : i1, i64
}

func.func @floats(%x: f64, %y: f64) -> i8 {
  %0 = arith.cmpf uge, %x, %y : f64
  %1 = arith.negf %x : f64
  %2 = arith.select %0, %1, %y : f64
  %3 = arith.truncf %2 : f64 to f32
  %4 = arith.fptoui %3 : f32 to i8
  return %4 : i8
}

func.func @index_shift(%i: index, %n: index) -> index {
  %0 = arith.shli %i, %n : index
  return %0 : index
}

// The rest differs from MLIR, which divides as size_t and reads true as 1.

func.func @index_division_is_signed(%i: index, %n: index) -> index {
  %0 = arith.divsi %i, %n : index
  return %0 : index
}

func.func @signed_true_is_minus_one(%p: i1, %q: i1) -> (i1, f32) {
  %0 = arith.cmpi slt, %p, %q : i1
  %1 = arith.sitofp %p : i1 to f32
  return %0, %1 : i1, f32
}
