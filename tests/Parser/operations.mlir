// RUN: minir-opt --allow-unregistered-dialect
// RUN: minir-opt --allow-unregistered-dialect --mlir-print-op-generic
// EXPECTED: as MLIR
module @outer attributes {t.map = affine_map<(d0) -> (d0 + 1)>} {
  %early = "t.use"(%late#1) : (f32) -> i1
  %late:2, %other = "t.define"() : () -> (i32, f32, i8)
  %cast:2 = unrealized_conversion_cast %other : i8 to i4, i4 {t.note}
  func.func private @blocks(%x: i32) -> i32 {
    "t.branch"(%x)[^exit, ^loop] : (i32) -> ()
  ^loop(%i: i32):
    "t.branch"(%i)[^loop, ^exit] : (i32) -> ()
  ^unreachable:
    %y = "t.define"() : () -> i32
    builtin.module {}
    "t.branch"()[^exit] : () -> ()
  ^exit:
    return %x : i32
  }
  "t.regions"() ({
  ^entry(%a: index):
    %same = "t.define"() {inner = affine_map<(d0) -> (d0 + 2)>} : () -> i32
  }, {
    %same = "t.define"() : () -> memref<2xi8, affine_map<(d0) -> (d0 + 3)>>
  }, {}, {
  ^empty:
  }) {outer = affine_map<(d0) -> (d0 + 4)>} : () -> ()
}
