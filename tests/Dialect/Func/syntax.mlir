// RUN: minir-opt
// EXPECTED: as MLIR
func.func private @declared(i32 {my.flag}, f32) -> (f32 {my.result = 1}, i1) attributes {no_inline}
func.func nested @"odd name"() -> (() -> ())
func.func @caller(%a: i32, %b: f32 {my.flag}) -> f32 {
  %pair:2 = call @declared(%a, %b) {my.note} : (i32, f32) -> (f32, i1)
  %first = constant @declared : (i32, f32) -> (f32, i1)
  %second = func.constant @declared : (i32, f32) -> (f32, i1)
  %x, %y = call_indirect %second(%a, %pair#0) : (i32, f32) -> (f32, i1)
  return {my.note} %x : f32
}
