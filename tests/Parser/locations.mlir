// RUN: minir-opt --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: minir-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
// RUN: minir-opt --allow-unregistered-dialect
#before = loc("a.py":1:2)
module {
  func.func @f(%x: i32 loc(#after), %y: i32 loc("y"(#before))) {
    "t.op"() : () -> () loc(callsite("callee"("b.py":3:4) at #before))
    "t.op"() : () -> () loc(fused<"why">["c.py":5:6 to 7:8, "c.py":5:6 to :9, #before])
    "t.op"() {where = loc("d.py":1:1)} : () -> () loc("name")
    return loc(#after)
  } loc(unknown)
} loc(#before)
#after = loc("z.py":9:9)
// EXPECTED: as MLIR
