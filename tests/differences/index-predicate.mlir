// FLAGS: --mlir-print-op-generic
// MLIR: prints pred = #index<cmp_predicate slt>
// minir: prints pred = 2 : i64
func.func @f(%i: index) -> i1 {
  %0 = index.cmp slt(%i, %i)
  return %0 : i1
}
