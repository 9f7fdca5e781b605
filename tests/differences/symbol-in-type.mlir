// FLAGS: --symbol-dce --allow-unregistered-dialect
// MLIR: omits func.func private @f
// minir: prints func.func private @f
func.func private @f()
func.func @main() {
  %r = "t.make"() : () -> tensor<4xf32, @f>
  return
}
