// FLAGS: --int-range-optimizations
// MLIR: omits arith.constant true
// minir: prints arith.constant true
func.func @counted(%n: i64) -> (i1, i1) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  cf.br ^head(%c0, %c0 : i64, i64)
^head(%i: i64, %phase: i64):
  %next = arith.addi %i, %c1 : i64
  %later = arith.addi %phase, %c1 : i64
  %turned = arith.remui %later, %c4 : i64
  %more = arith.cmpi slt, %next, %n : i64
  cf.cond_br %more, ^head(%next, %turned : i64, i64), ^exit
^exit:
  %decided = arith.cmpi ult, %phase, %c4 : i64
  %open = arith.cmpi ult, %i, %c4 : i64
  return %decided, %open : i1, i1
}
