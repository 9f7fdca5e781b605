// RUN: minir-opt --sccp --split-input-file --allow-unregistered-dialect
// EXPECTED: ours, because MLIR rejects the first part, and folds the second wrongly

// An unknown op may run its region, and branch, with any values.
func.func private @callee(%x: i32) -> i32 { return %x : i32 }
func.func @unknown() -> i32 {
  %one = arith.constant 1 : i32
  %r = call @callee(%one) : (i32) -> i32
  "other.region"() ({
  ^bb0(%x: i32):
    %unused = func.call @callee(%x) : (i32) -> i32
    "other.end"() : () -> ()
  }) : () -> ()
  "other.branch"(%one)[^next] : (i32) -> ()
^next(%y: i32):
  %sum = arith.addi %r, %y : i32
  return %sum : i32
}

// -----

// The call also names its callee in another way, by which it may be called with other values.
func.func private @noted(%x: i32) -> i32 { return %x : i32 }
func.func @calls() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @noted(%three) {fallback = @noted} : (i32) -> i32
  return %r : i32
}
