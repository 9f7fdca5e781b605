// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR hangs on the cycles at the end

func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i1) {
  %zero = arith.constant 0 : i32
  %ones = arith.constant -1 : i32
  %0 = arith.addi %zero, %x : i32
  %difference = arith.subi %x, %y : i32
  %1 = arith.addi %y, %difference : i32
  %not = arith.xori %x, %ones : i32
  %2 = arith.andi %not, %x : i32
  %3 = arith.maxui %x, %ones : i32
  %exact = arith.muli %x, %y overflow<nsw> : i32
  %4 = arith.divsi %exact, %y : i32
  %5 = arith.divui %exact, %y : i32
  %6 = arith.cmpi slt, %zero, %x : i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i1
}

// Only the first two are x, whatever x is.
func.func @float_identities(%x: f32) -> (f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %negativeZero = arith.constant -0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %0 = arith.addf %x, %negativeZero : f32
  %1 = arith.maximumf %x, %lowest : f32
  %2 = arith.addf %x, %zero : f32
  %3 = arith.subf %x, %negativeZero : f32
  %4 = arith.maxnumf %x, %lowest : f32
  %5 = arith.mulf %x, %zero : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

func.func @no_constant_has_this_type(%t: tensor<?xi32>, %wide: i128) -> (tensor<?xi32>, tensor<?xi1>, i128) {
  %0 = arith.xori %t, %t : tensor<?xi32>
  %1 = arith.cmpi eq, %t, %t : tensor<?xi32>
  %2 = arith.subi %wide, %wide : i128
  return %0, %1, %2 : tensor<?xi32>, tensor<?xi1>, i128
}

// 100 + 100 fits i8 only as an unsigned number, and 3 - 100 only as a signed one.
func.func @flags_survive_only_exact_constants(%x: i8) -> (i8, i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c100 = arith.constant 100 : i8
  %sum = arith.addi %x, %c100 overflow<nsw, nuw> : i8
  %0 = arith.addi %sum, %c100 overflow<nsw, nuw> : i8
  %1 = arith.subi %c3, %sum overflow<nsw, nuw> : i8
  %2 = arith.addi %sum, %c3 overflow<nsw> : i8
  %product = arith.muli %x, %c100 overflow<nsw> : i8
  %3 = arith.muli %product, %c3 overflow<nsw> : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @casts_that_merge(%b: i8, %w: i64, %h: f16) -> (i64, i16, i8, i8, f16, f32) {
  %unsigned = arith.extui %b : i8 to i32
  %0 = arith.extsi %unsigned : i32 to i64
  %1 = arith.trunci %unsigned : i32 to i16
  %index = arith.index_cast %b : i8 to index
  %2 = arith.index_cast %index : index to i8
  %narrow = arith.trunci %w : i64 to i32
  %3 = arith.trunci %narrow overflow<nuw> : i32 to i8
  %double = arith.extf %h : f16 to f64
  %4 = arith.truncf %double : f64 to f16
  %exact = arith.sitofp %b : i8 to f64
  %5 = arith.truncf %exact : f64 to f32
  return %0, %1, %2, %3, %4, %5 : i64, i16, i8, i8, f16, f32
}

func.func @casts_that_lose_bits(%n: index, %w: i64, %f: f32, %h: f16) -> (index, f32, f32, bf16) {
  %byte = arith.index_cast %n : index to i8
  %0 = arith.index_cast %byte : i8 to index
  %rounded = arith.sitofp %w : i64 to f64
  %1 = arith.truncf %rounded : f64 to f32
  %half = arith.truncf %f : f32 to f16
  %2 = arith.extf %half : f16 to f32
  %single = arith.extf %h : f16 to f32
  %3 = arith.truncf %single : f32 to bf16
  return %0, %1, %2, %3 : index, f32, f32, bf16
}

func.func @conditions(%c: i1, %x: i32, %y: i32) -> (i1, i32, i32, i32) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %less = arith.cmpi ult, %x, %y : i32
  %0 = arith.xori %less, %true : i1
  %not = arith.xori %c, %true : i1
  %1 = arith.select %not, %x, %y : i32
  %2 = arith.select %c, %one, %zero : i32
  %3 = arith.select %c, %1, %zero : i32
  return %0, %1, %2, %3 : i1, i32, i32, i32
}

// A module's ops may form cycles. Folding must end.
module @cycles {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %0, %zero : i32
  %1 = arith.trunci %2 : i32 to i8
  %2 = arith.extui %1 : i8 to i32
}
