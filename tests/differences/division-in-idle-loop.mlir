// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %0 = arith.remui
// minir: prints       %0 = arith.remui
func.func private @use(i32)
func.func @f(%n: index, %a: i32, %b: i32) {
  scf.for %i = %n to %n step %n {
    %r = arith.remui %a, %b : i32
    func.call @use(%r) : (i32) -> ()
  }
  return
}

// -----

// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %0 = arith.remsi
// minir: prints       %0 = arith.remsi
func.func private @use(i32)
func.func @f(%n: index, %a: i32, %b: i32) {
  scf.for %i = %n to %n step %n {
    %r = arith.remsi %a, %b : i32
    func.call @use(%r) : (i32) -> ()
  }
  return
}

// -----

// FLAGS: --loop-invariant-code-motion
// MLIR: omits       %0 = arith.floordivsi
// minir: prints       %0 = arith.floordivsi
func.func private @use(i32)
func.func @f(%n: index, %a: i32, %b: i32) {
  scf.for %i = %n to %n step %n {
    %r = arith.floordivsi %a, %b : i32
    func.call @use(%r) : (i32) -> ()
  }
  return
}
