// RUN: minir-opt
// EXPECTED: as MLIR

func.func @ops(%a: i32, %s: !emitc.ssize_t, %file: !emitc.ptr<!emitc.opaque<"FILE">>) -> i32 {
  %null = "emitc.constant"() <{value = #emitc.opaque<"NULL">}> : () -> !emitc.ptr<i8>
  emitc.call_opaque "setbuf"(%file, %null) {args = [0 : index, 1 : index]} : (!emitc.ptr<!emitc.opaque<"FILE">>, !emitc.ptr<i8>) -> ()
  %0 = emitc.cmp ge, %a, %s : (i32, !emitc.ssize_t) -> i1
  %1 = emitc.logical_not %a : i32
  %2 = emitc.logical_or %0, %1 : i1, i1
  %3 = emitc.expression noinline : i32 {
    %4 = emitc.bitwise_not %a : (i32) -> i32
    %5 = emitc.conditional %2, %4, %a : i32
    emitc.yield %5 : i32
  }
  return %3 : i32
}
