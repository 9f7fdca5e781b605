// FLAGS: --canonicalize
// MLIR: omits %1 = scf.if
// minir: prints %1 = scf.if
func.func private @get() -> i32
func.func @f(%c: i1, %x: i32) -> (i32, i32) {
  %a = scf.if %c -> i32 {
    %v = func.call @get() : () -> i32
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  %b = scf.if %c -> i32 {
    %v = func.call @get() : () -> i32
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %a, %b : i32, i32
}

// -----

// FLAGS: --canonicalize
// MLIR: omits scf.execute_region
// minir: prints scf.execute_region
func.func private @use()
func.func @f(%c: i1) {
  scf.execute_region {
    cf.cond_br %c, ^call, ^end
  ^call:
    func.call @use() : () -> ()
    cf.br ^end
  ^end:
    scf.yield
  }
  return
}
