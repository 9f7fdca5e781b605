// FLAGS: --convert-arith-to-emitc
// MLIR: omits ptrdiff_t
// minir: prints ptrdiff_t
func.func @f(%a: index, %b: index) -> index {
  %r = arith.divsi %a, %b : index
  return %r : index
}

// -----

// FLAGS: --convert-arith-to-emitc
// MLIR: omits ptrdiff_t
// minir: prints ptrdiff_t
func.func @f(%a: index, %b: index) -> index {
  %r = arith.remsi %a, %b : index
  return %r : index
}

// -----

// FLAGS: --convert-arith-to-emitc
// MLIR: prints emitc.cmp lt, %arg0, %arg1
// minir: omits emitc.cmp lt, %arg0, %arg1
func.func @f(%a: i1, %b: i1) -> i1 {
  %r = arith.cmpi slt, %a, %b : i1
  return %r : i1
}
