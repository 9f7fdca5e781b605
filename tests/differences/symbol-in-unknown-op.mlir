// FLAGS: --symbol-dce --allow-unregistered-dialect
// MLIR: says potentially unknown symbol table
// minir: prints func.func private @f
func.func private @f()
"t.region"() ({
  "t.use"() {callee = @f} : () -> ()
}) : () -> ()
