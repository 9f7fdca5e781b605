// RUN: ring-opt %s --ring-to-arith=width=32 --cse | FileCheck %s
// RUN: not ring-opt %s --ring-to-arith=width=4

// CHECK-LABEL: @three_minus_square(%arg0: i32) -> i32
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: %[[M:.*]] = arith.constant 7 : i32
// CHECK-NEXT: %[[REDUCED:.*]] = arith.remui %[[SQUARE]], %[[M]]
// CHECK-NEXT: arith.subi %[[M]], %[[REDUCED]]
// CHECK-NOT: ring.
func.func @three_minus_square(%x: !ring.int<7>) -> !ring.int<7> {
  %square = ring.mul %x, %x : !ring.int<7>
  %negative = ring.neg %square : !ring.int<7>
  %three = ring.constant 3 : !ring.int<7>
  %result = ring.add %negative, %three : !ring.int<7>
  return %result : !ring.int<7>
}
