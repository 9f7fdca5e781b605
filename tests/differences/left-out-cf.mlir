// FLAGS: --canonicalize
// MLIR: omits 1: ^bb3
// minir: prints 1: ^bb3
func.func private @use(i32)
func.func @f(%x: i32) {
  cf.switch %x : i32, [default: ^other, 1: ^end]
^other:
  func.call @use(%x) : (i32) -> ()
  cf.switch %x : i32, [default: ^end, 1: ^one]
^end:
  return
^one:
  func.call @use(%x) : (i32) -> ()
  return
}
