// FLAGS: --sccp --allow-unregistered-dialect
// MLIR: says 'callee' does not reference a valid function
// minir: prints return %arg0
func.func private @callee(%x: i32) -> i32 { return %x : i32 }
func.func @f() -> i32 {
  %one = arith.constant 1 : i32
  %r = call @callee(%one) : (i32) -> i32
  "t.region"() ({
  ^bb0(%x: i32):
    %unused = func.call @callee(%x) : (i32) -> i32
    "t.end"() : () -> ()
  }) : () -> ()
  return %r : i32
}

// -----

// FLAGS: --sccp
// MLIR: omits return %arg0
// minir: prints return %arg0
func.func private @callee(%x: i32) -> i32 { return %x : i32 }
func.func @f() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @callee(%three) {fallback = @callee} : (i32) -> i32
  return %r : i32
}
