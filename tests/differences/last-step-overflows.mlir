// FLAGS: --convert-scf-to-cf
// MLIR: omits arith.select
// minir: prints arith.select
func.func private @use(i8)
func.func @f() {
  %zero = arith.constant 0 : i8
  %end = arith.constant 127 : i8
  %five = arith.constant 5 : i8
  scf.for %i = %zero to %end step %five : i8 {
    func.call @use(%i) : (i8) -> ()
  }
  return
}
